# From the user's corpora, in any format, to the engine's words.


# The whole corpus as lines.
use rule component as read_training_corpus with:
    input:
        unpack(inputs("specs")),
    output:
        temp(result_of("read_training_corpus")),
    threads: 1
    resources:
        **needs(memory=10, seconds=2),


# A dev or test set as lines. It may be drawn from the whole corpus.
use rule component as read_set with:
    input:
        unpack(inputs("specs", "whole")),
    output:
        result_of("read_set"),
    threads: 1
    resources:
        **needs(memory=10, seconds=2),


# Either of those, if it is fetched. A cluster's nodes may have no internet.
use rule component as download with:
    input:
        unpack(inputs("specs", "whole")),
    output:
        result_of("download"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=10, seconds=2),


# The corpus, or the monolingual text, without the sets' sentences.
use rule component as hold_out with:
    input:
        unpack(inputs("whole", "sources", "drawn", "held")),
    output:
        result_of("hold_out"),
    threads: 1
    resources:
        **needs(memory=10, seconds=2),


# A part of the corpus, for a learning curve.
use rule component as sample with:
    input:
        unpack(inputs("corpus")),
    output:
        result_of("sample"),
    threads: 1
    resources:
        **needs(memory=6, seconds=1),


# What the corpus shows of its letters and apostrophes. It is an input of all the tokenisers.
use rule component as orthography with:
    input:
        unpack(inputs("corpus")),
    output:
        result_of("orthography"),
    threads: 1
    resources:
        **needs(memory=6, seconds=1),


# One side of the corpus as words.
use rule component as tokenise with:
    input:
        unpack(inputs("corpus", "tokenisers")),
    output:
        result_of("tokenise"),
    threads: 1
    resources:
        **needs(memory=8, seconds=5),


# The monolingual text as words.
use rule component as tokenise_monolingual with:
    input:
        unpack(inputs("text", "tokenisers")),
    output:
        result_of("tokenise_monolingual"),
    threads: 1
    resources:
        **needs(memory=8, seconds=5),


# A set's words, for evaluation.
use rule component as tokenise_set with:
    input:
        unpack(inputs("lines", "tokenisers")),
    output:
        result_of("tokenise_set"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=60, seconds=10),


# How the target language is cased, spaced and spelt.
use rule component as restoration with:
    input:
        unpack(inputs("corpus", "cased", "tokenisers")),
    output:
        result_of("restoration"),
    threads: 1
    resources:
        **needs(memory=12, seconds=2),


# The usual translation of each line of the corpus, for the systems that users take away.
use rule component as memory with:
    input:
        unpack(inputs("corpus", "specs", "tokenisers")),
    output:
        result_of("memory"),
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
