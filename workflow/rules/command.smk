# Systems that are made outside lexmt: by the user's commands, or elsewhere altogether.


# The raw training and dev text, with the pairs that components add.
use rule component as command_text with:
    input:
        unpack(inputs("corpus", "added", "dev", "components", "tokenisers")),
    output:
        result_of("command_text"),
    threads: 1
    resources:
        **needs(memory=20, seconds=2),


# One run of the train command.
use rule component as command_train with:
    input:
        unpack(inputs("command", "text")),
    output:
        result_of("command_train"),
    threads: threaded()
    resources:
        **needs(memory=400, seconds=3600),


# The translate command, on the dev set or on a test set.
use rule component as command_translate with:
    input:
        unpack(
            inputs(
                "command",
                "model",
                "models",
                "tuned",
                "dev",
                "test",
                "components",
                "tokenisers",
            )
        ),
    output:
        result_of("command_translate"),
    threads: threaded()
    resources:
        **needs(memory=6, seconds=5, text_minutes=300),


# Translations from the user's files.
use rule component as import_translations with:
    input:
        unpack(inputs("files", "test")),
    output:
        result_of("import_translations"),
    localrule: True
    threads: 1
    resources:
        **needs(memory=10, seconds=2),
