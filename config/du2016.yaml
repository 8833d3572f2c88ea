# The experiment of Du, Way and Zydron (LREC 2016), Using BabelNet to Improve OOV Coverage in SMT.
# Put your own copies of the data under data/du2016, or change the paths. Then:
#   lexmt run config/du2016.yaml

results: ../results/du2016
engine: moses  # as in the paper. For the built-in engine, change this line to  engine: builtin
moses:
  root: ../data/mosesdecoder  # your build of Moses, with its bin and scripts
  giza: ../data/giza  # the folder with mkcls and the programs of GIZA++ or MGIZA
extended: {counts: false, classes: false, spelling: false}  # Moses' standard features, on either engine
tuning: {runs: 3}

pairs:
  en-pl:
    train: ../data/du2016/europarl.en-pl.txt.zip  # as OPUS has it; the paper had 518,155 pairs
    dev: {draw: 2000}
    test: {test: {draw: 2000}}
    lexicon: ../data/du2016/senses.tsv.gz  # lexmt babelnet export en pl zh --out senses.tsv.gz

  zh-en:
    train: ../data/du2016/fbis  # fbis.zh and fbis.en, sentence-aligned: 270,794 pairs
    dev: {source: ../data/du2016/nist06-src.sgm, target: ../data/du2016/nist06-ref.sgm}
    test:
      nist05: {source: ../data/du2016/nist05-src.sgm, target: ../data/du2016/nist05-ref.sgm}
    lexicon: ../data/du2016/senses.tsv.gz

  en-zh:  # the same sets in reverse: the first of the four English references is the source
    train: ../data/du2016/fbis
    dev: {source: ../data/du2016/nist06-ref.sgm, target: ../data/du2016/nist06-src.sgm}
    test:
      nist05: {source: ../data/du2016/nist05-ref.sgm, target: ../data/du2016/nist05-src.sgm}
    lexicon: ../data/du2016/senses.tsv.gz

strategies: [baseline, dtd-1, dtd-10, cem, uem, ced, api]
ced: {count: 870000}  # about as many entries as the paper kept
