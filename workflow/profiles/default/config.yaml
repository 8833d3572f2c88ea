scheduler: greedy  # solving for the best schedule takes longer than most jobs
rerun-incomplete: true
quiet: [rules, host, reason]
