scheduler: greedy  # solving for the best schedule takes longer than most jobs
rerun-triggers: [mtime]  # a result's name says what it was made from, so Snakemake need not remember
rerun-incomplete: true
nolock: true  # lexmt has a lock of its own, which a crash never leaves behind
quiet: [rules, host, reason]
