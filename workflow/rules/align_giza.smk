# Word alignment by GIZA++ or MGIZA. Each direction is a job of its own.


rule mkcls:
    input:
        bitext="work/{pair}/{strategy}/bitext",
    output:
        classes=temp("work/{pair}/{strategy}/giza/{side}.classes"),
    log:
        "logs/{pair}/{strategy}/mkcls.{side}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=30, seconds=30),
    params:
        files=files,
        settings=settings("side", moses=of_moses("giza")),
    shell:
        job("giza.word_classes")


rule giza:
    input:
        bitext="work/{pair}/{strategy}/bitext",
        classes=expand("work/{{pair}}/{{strategy}}/giza/{side}.classes", side=SIDES),
    output:
        links=temp("work/{pair}/{strategy}/giza/{side}.npy"),
    log:
        "logs/{pair}/{strategy}/giza.{side}.log",
    conda:
        ENVIRONMENT
    threads: up_to(config["moses"]["giza_threads"])
    resources:
        **needs(memory=150, seconds=200),
    params:
        files=files,
        settings=settings("side", moses=of_moses("giza", "giza_threads")),
    shell:
        job("giza.align")


rule symmetrise:
    input:
        bitext="work/{pair}/{strategy}/bitext",
        one_way=expand("work/{{pair}}/{{strategy}}/giza/{side}.npy", side=SIDES),
    output:
        links=directory("work/{pair}/{strategy}/links"),
    log:
        "logs/{pair}/{strategy}/symmetrise.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(memory=6, seconds=1),
    params:
        files=files,
        settings=settings(),
    shell:
        job("giza.symmetrise")
