# Scores and significance, and what the report says of the data.


# One system on one test set. Its OOVs are those of its baseline.
use rule component as evaluate with:
    input:
        unpack(
            inputs("translations", "baseline", "test", "tokens", "words", "tokenisers")
        ),
    output:
        result_of("evaluate"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=20, seconds=10),


# The lexicons' terms in a test set.
use rule component as find_terms with:
    input:
        unpack(inputs("lexicons", "test", "tokens")),
    output:
        result_of("find_terms"),
    threads: 1
    resources:
        **needs(memory=5, seconds=1),


# All gains, with their intervals.
use rule component as compare with:
    input:
        unpack(inputs("sets")),
    output:
        result_of("compare"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=5, seconds=2),


# Sizes, denoising, tuning curves and the components' analyses.
use rule component as describe_pair with:
    input:
        unpack(
            inputs(
                "words", "sets", "lexicons", "analyses", "tuning", "unknown", "terms"
            )
        ),
    output:
        result_of("describe_pair"),
    threads: 1
    resources:
        **needs(memory=2, seconds=1),
