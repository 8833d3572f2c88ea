# A lexmt experiment. Name your files below, then: lexmt run config.yaml
# Relative paths start at this file's folder.

results: results
seed: 1

pairs:
  en-pl:  # source and target language; add as many pairs as you like
    train: data/train  # data/train.en and data/train.pl, compressed or not; a folder; or a list
    dev: data/dev  # 500 to 2,000 lines, to tune on
    # With only one corpus, draw the sets from it: dev: {draw: 1000}, and the same for a test set.
    test:  # more references: data/test.pl.1, data/test.pl.2, ...
      test: data/test
    lexicon:
      - data/words.tsv  # a word list, a BabelNet sense dump, CC-CEDICT, ...
      # - {path: data/glossary.xlsx, trusted: true}  # denoising leaves a trusted file whole

# Strategies combine with +, as in uem+api.
strategies: [baseline, dtd-1, dtd-10, cem, uem, ced, api, guided, control]
# An entry can have settings of its own, or sweep one: {use: ced, vary: {ced.share: [0.1, 0.5]}}
# ship: guided  # trains it again on all the data, dev and test included, into results/ship

# Some of the other settings, with their defaults:
# tuning: {runs: 3}  # 1 is quicker, but leaves the noise of tuning unknown
# ced: {share: 0.25}  # or a count, or a threshold
# lm: {order: 5, add_entries: false}
# phrases: {max_length: 7}
# decoder: {pop_limit: 200, distortion_limit: 6}
# corpus: {max_length: 80, max_ratio: 9}
# text: {opencc: auto}  # how Chinese is brought into one script
