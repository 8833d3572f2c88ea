# The built-in engine, from words to translations.


# From the target text, and what components add to it.
use rule component as language_model with:
    input:
        unpack(inputs("words", "added", "tokenisers")),
    output:
        result_of("language_model"),
    threads: threaded()
    resources:
        **needs(memory=20, seconds=2),


# The corpus and the pairs that components add, cleaned.
use rule component as training_pairs with:
    input:
        unpack(inputs("words", "added", "components", "tokenisers")),
    output:
        result_of("training_pairs"),
    threads: 1
    resources:
        **needs(memory=12, seconds=1),


# The word alignment of those pairs.
use rule component as align with:
    input:
        unpack(inputs("bitext")),
    output:
        result_of("align"),
    threads: threaded()
    resources:
        **needs(memory=24, seconds=4),


# The index from which the decoder takes phrase pairs.
use rule component as extract with:
    input:
        unpack(inputs("bitext", "links")),
    output:
        result_of("extract"),
    threads: threaded()
    resources:
        **needs(memory=15, seconds=2),


# One run's weights for a model: its language model, phrases and components.
use rule component as tune with:
    input:
        unpack(inputs("model", "dev")),
    output:
        result_of("tune"),
    threads: threaded(config["tuning"]["runs"])
    resources:
        **needs(memory=2, seconds=1, text_minutes=60),


# The same, with the weights that components set for themselves.
use rule component as more_weights with:
    input:
        unpack(inputs("model", "dev", "tuned")),
    output:
        result_of("more_weights"),
    threads: threaded(config["tuning"]["runs"])
    resources:
        **needs(memory=2, seconds=1, text_minutes=60),


# One shard of a test set, under the weights of every run.
use rule component as decode with:
    input:
        unpack(inputs("model", "tuned", "test")),
    output:
        result_of("decode"),
    threads: threaded()
    resources:
        **needs(memory=2, seconds=1, text_minutes=30),


# The shards as finished text, after any component has rewritten them.
use rule component as postprocess with:
    input:
        unpack(inputs("shards", "tuned", "restoration", "components", "tokenisers")),
    output:
        result_of("postprocess"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=30, seconds=5),
