# The experiment of Carpuat and Diab (NAACL 2010) on multiword expressions in English-Arabic.
# Put your own copies of the data under data/carpuat2010, or change the paths. Then:
#   lexmt run config/carpuat2010.yaml

results: ../results/carpuat2010
engine: moses  # as in the paper. For the built-in engine, change this line to  engine: builtin
moses:
  root: ../data/mosesdecoder  # your build of Moses, with its bin and scripts
  giza: ../data/giza  # the folder with mkcls and the programs of GIZA++ or MGIZA
extended: {counts: false, classes: false, spelling: false}  # Moses' standard features, on either engine
tuning: {runs: 3}
phrases: {max_length: 10}

pairs:
  en-ar:
    # train.en and train.ar: the paper had 2.5 million pairs. The Arabic may be raw, or segmented.
    train: ../data/carpuat2010/train
    # These are Arabic-English sets, so the first English reference is the source.
    dev: {source: ../data/carpuat2010/mt06-ref.sgm, target: ../data/carpuat2010/mt06-src.sgm}
    test:
      mt08-newswire:  # 813 sentences
        source: ../data/carpuat2010/mt08-nw-ref.sgm
        target: ../data/carpuat2010/mt08-nw-src.sgm
    wordnet: ../data/carpuat2010/wordnet-3.0.tar.gz

strategies: [baseline, mwe-static, mwe-dynamic, mwe-ngrams, mwe-learned]
