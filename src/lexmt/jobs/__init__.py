"""What the workflow's rules run: one function for each rule, in one module for each rule file.

A function's arguments are its rule's named inputs, outputs and settings. It imports only what its
stage needs, so that a job starts quickly.
"""
