scheduler: greedy  # solving for the best schedule takes longer than most jobs
rerun-triggers: [mtime]  # a result's name says what it was made from, so Snakemake need not remember
rerun-incomplete: true
nolock: true  # lexmt has a lock of its own, which a crash never leaves behind
logger: [lexmt]  # the view of progress; a dry run, --verbose and -p show Snakemake's own messages
quiet: [rules, host, reason]
