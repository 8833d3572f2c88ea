executor: slurm
jobs: 100  # in the queue at a time
cores: 1000  # or Snakemake would cap a job's threads at the cores of the submitting machine
local-cores: 2  # for the tiny steps that run there
retries: 2  # each with twice the memory and time
latency-wait: 120  # seconds for a finished job's files to appear on a network file system
keep-going: true
slurm-status-command: squeue  # with sacct, a run hangs where the cluster keeps no accounts
slurm-init-seconds-before-status-checks: 10
# default-resources: {slurm_partition: NAME, slurm_account: NAME}
