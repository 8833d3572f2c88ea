# What each part of `guided` is worth, on the demo's data, which `make demo` fetches. Then:
#   lexmt run config/ablation.yaml
# Each entry switches one part off and is compared with the whole, so a part that helps shows as a loss.

results: ../results/ablation

pairs:
  en-zh: &demo
    train: ../data/demo/train
    dev: ../data/demo/dev
    test: {test: ../data/demo/test, medical: ../data/demo/medical}
    lexicon: ../data/demo/cedict.txt.gz
  zh-en: *demo

strategies:
  - guided
  - {name: no-source_forms, use: guided, against: guided, guided: {source_forms: false}}
  - {name: no-target_forms, use: guided, against: guided, guided: {target_forms: false}}
  - {name: no-endings, use: guided, against: guided, guided: {endings: false}}
  - {name: no-parts, use: guided, against: guided, guided: {parts: false}}
  - {name: no-splitting, use: guided, against: guided, guided: {splitting: false}}
  - {name: no-names, use: guided, against: guided, guided: {names: false}}
  - {name: no-transliteration, use: guided, against: guided, guided: {transliteration: false}}
  - {name: no-language_model, use: guided, against: guided, guided: {language_model: false}}
  - {name: no-novelty, use: guided, against: guided, guided: {novelty: false}}
  - {name: no-frequencies, use: guided, against: guided, guided: {frequencies: false}}
