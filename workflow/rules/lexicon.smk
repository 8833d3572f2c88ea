# From a lexicon's files to one table of entries. Components select from it.


# All entries, each with the rule that drops it, if any does.
use rule component as denoise with:
    input:
        unpack(inputs("sources", "tokenisers")),
    output:
        result_of("denoise"),
    threads: threaded()
    resources:
        **needs(memory=12, seconds=4),


# The entries that no rule drops.
use rule component as keep_entries with:
    input:
        unpack(inputs("lexicon")),
    output:
        result_of("keep_entries"),
    threads: 1
    resources:
        **needs(memory=3, seconds=1),


# The lexicon, with BabelNet's answers for the sets' unknown words.
use rule component as look_up_online with:
    input:
        unpack(inputs("lexicon", "phrases", "sets", "tokenisers")),
    output:
        result_of("look_up_online"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=4, seconds=10),


# The corpus's casing, with that of the words that only the lexicon has.
use rule component as case_entries with:
    input:
        unpack(inputs("lexicon", "words", "restoration")),
    output:
        result_of("case_entries"),
    threads: 1
    resources:
        **needs(memory=3, seconds=1),
