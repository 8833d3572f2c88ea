# The demo, which `make demo` runs. Its data is fetched on first use: the Chinese message
# catalogues of four open-source programs, and the CC-CEDICT dictionary.
# Every setting is described in docs/config.md.

results: ../results  # relative paths start at this file's folder
seed: 1
tuning: {runs: 1}  # for speed; the default of 3 also measures the noise of tuning

pairs:
  en-zh: &demo
    train: ../data/demo/train  # train.en and train.zh
    dev: ../data/demo/dev
    test:
      test: ../data/demo/test  # from the programs that the systems are trained on
      unseen: ../data/demo/unseen  # from another program: this is where a lexicon matters
    lexicon: ../data/demo/cedict.txt.gz
  zh-en: *demo

strategies: [baseline, dtd-1, uem, api, guided, mwe-learned]
