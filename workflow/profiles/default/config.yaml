scheduler: greedy  # solving for the best schedule takes longer than most jobs
rerun-incomplete: true
nolock: true  # lexmt has a lock of its own, which a crash never leaves behind
quiet: [rules, host, reason]
