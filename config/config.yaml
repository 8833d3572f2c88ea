# The demo, which `make demo` runs. Its data is fetched on first use: the Chinese message
# catalogues of four open-source programs, titles of diseases, and the CC-CEDICT dictionary.
# Every setting is described in docs/config.md.

results: ../results  # relative paths start at this file's folder
seed: 1

pairs:
  en-zh: &demo
    train: ../data/demo/train  # train.en and train.zh
    dev: ../data/demo/dev
    test:
      test: ../data/demo/test  # from the programs that the systems are trained on
      medical: ../data/demo/medical  # from another domain: this is where a lexicon matters
    lexicon: ../data/demo/cedict.txt.gz
  zh-en: *demo

strategies: [baseline, dtd-1, api, control, guided]
