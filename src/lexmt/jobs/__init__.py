"""The functions of the stages that every engine shares, and the program that runs one job.

Each imports only what its stage needs, so that a job starts quickly and an upgrade reruns little.
"""
