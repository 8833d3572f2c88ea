# The workflow is in workflow/, which also ships inside the package.
include: "workflow/Snakefile"
