"""The report: one page that opens offline, and the papers' tables in three formats."""
