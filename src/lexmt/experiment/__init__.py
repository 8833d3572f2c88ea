"""What the Snakefile calls, apart from the jobs. Paths are relative to the results folder."""
