# The stages that GIZA++ or MGIZA, and Moses, run in place of the built-in engine's.


# Word classes for one side.
use rule component as mkcls with:
    input:
        unpack(inputs("text", "programs")),
    output:
        temp(result_of("mkcls")),
    threads: 1
    resources:
        **needs(memory=30, seconds=30),


# The alignment in one direction.
use rule component as giza with:
    input:
        unpack(inputs("bitext", "classes", "programs")),
    output:
        temp(result_of("giza")),
    threads: threaded()
    resources:
        **needs(memory=150, seconds=200),


# Both directions as one alignment.
use rule component as symmetrise with:
    input:
        unpack(inputs("bitext", "one_way")),
    output:
        result_of("symmetrise"),
    threads: 1
    resources:
        **needs(memory=6, seconds=1),


# The language model.
use rule component as lmplz with:
    input:
        unpack(inputs("words", "added", "programs", "tokenisers")),
    output:
        result_of("lmplz"),
    threads: 1
    resources:
        **needs(memory=40, seconds=10),


# The phrase table and the reordering table.
use rule component as moses_tables with:
    input:
        unpack(inputs("bitext", "links", "programs")),
    output:
        result_of("moses_tables"),
    threads: threaded()
    resources:
        **needs(memory=20, seconds=60),


# One run's weights.
use rule component as moses_tune with:
    input:
        unpack(inputs("model", "moses", "dev")),
    output:
        result_of("moses_tune"),
    threads: threaded()
    resources:
        **needs(memory=2, seconds=20, text_minutes=1200),


# One shard of a test set, under the weights of every run.
use rule component as moses_decode with:
    input:
        unpack(inputs("model", "moses", "tuned", "test")),
    output:
        result_of("moses_decode"),
    threads: threaded()
    resources:
        **needs(memory=2, seconds=20, text_minutes=600),
