$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [pairs]
additionalProperties: false
properties:
  results: {type: string, minLength: 1, default: results}
  engine: {enum: [builtin, moses, command], default: builtin}
  aligner: {enum: [builtin, giza]}
  moses:
    type: object
    default: {}
    additionalProperties: false
    properties:
      root: {type: string}
      giza: {type: string}
      decoder: {enum: [moses, moses2], default: moses}
      tuner: {enum: [mira, mert], default: mira}
      giza_threads: {type: integer, minimum: 1, maximum: 8, default: 8}
  command:
    type: object
    default: {}
    additionalProperties: false
    properties:
      train: &command
        type: array
        minItems: 1
        items: {type: [string, number]}
        description: >-
          A command is a list of a program and its arguments, never a shell line. Put quotes around
          a placeholder, as in [./train.sh, "{model}"].
      translate: *command
  plugins: {type: array}
  ship: {type: string, description: It is the name of one of the strategies.}
  seed: {type: integer, minimum: 0, default: 1}
  metric: {enum: [bleu, chrf++], default: bleu}
  strategies:
    type: array
    items: {type: [string, object]}
    default: [baseline]
    description: It is a list of names, or of entries with `use` and their own settings.
  pairs:
    type: object
    minProperties: 1
    description: Each key is a pair of languages, such as en-pl.
    additionalProperties:
      type: object
      required: [train, dev, test]
      additionalProperties: false
      properties:
        train: {$ref: "#/$defs/corpora"}
        dev: {$ref: "#/$defs/corpora"}
        test:
          type: object
          minProperties: 1
          propertyNames:
            pattern: "^\\w[\\w.-]*$"
            description: A test set's name has only letters, digits, dots, dashes and underscores.
          additionalProperties: {$ref: "#/$defs/corpora"}
          description: "It names each test set, as in {test: data/test, news: data/news}."
        lexicon: {$ref: "#/$defs/lexicons"}
        lexicons:
          type: object
          propertyNames: {$ref: "#/$defs/name"}
          additionalProperties: {$ref: "#/$defs/lexicons"}
          description: "It names each lexicon, as in {muse: muse.txt, terms: terms.xlsx}."
        monolingual:
          if: {type: array}
          then: {items: {$ref: "#/$defs/text"}}
          else: {$ref: "#/$defs/text"}
  text:
    type: object
    default: {}
    additionalProperties: false
    properties:
      opencc: {enum: [auto, t2s, tw2s, tw2sp, hk2s, s2t, s2tw, s2twp, s2hk, none], default: auto}
      split_clitics: {type: boolean, default: true}
  corpus:
    type: object
    default: {}
    additionalProperties: false
    properties:
      max_length: {type: integer, minimum: 1, maximum: 1024, default: 80}
      max_ratio: {type: number, minimum: 1, default: 9}
      remove_overlap: {type: boolean, default: true}
      sample: {type: integer, minimum: 1}
  babelnet:
    type: object
    default: {}
    additionalProperties: false
    properties:
      leave_out: {type: array, items: {enum: [title, redirection, automatic]}, default: []}
      online: {type: boolean, default: false}
      endpoint:
        type: string
        pattern: "^https?://[^?@]+$"
        default: https://babelnet.io/v9
        description: It is an address such as https://babelnet.io/v9, without the key.
      cache: {type: string, minLength: 1, default: babelnet-cache.sqlite}
  denoise:
    type: object
    default: {}
    additionalProperties: false
    properties:
      east_asian: {type: boolean, default: true}
      symbols: {type: boolean, default: true}
      punctuation: {type: boolean, default: true}
      script: {type: boolean, default: true}
      identical: {type: boolean, default: true}
      length_ratio: {type: boolean, default: true}
  lm:
    type: object
    default: {}
    additionalProperties: false
    properties:
      order: {type: integer, minimum: 2, maximum: 6, default: 5}
      add_entries: {type: boolean, default: false}
  phrases:
    type: object
    default: {}
    additionalProperties: false
    properties:
      max_length: {type: integer, minimum: 1, maximum: 20, default: 7}
  decoder:
    type: object
    default: {}
    additionalProperties: false
    properties:
      pop_limit: {type: integer, minimum: 1, maximum: 20000, default: 200}
      distortion_limit: {type: integer, minimum: 0, maximum: 60, default: 6}
      table_limit: {type: integer, minimum: 1, maximum: 40, default: 20}
  tuning:
    type: object
    default: {}
    additionalProperties: false
    properties:
      runs: {type: integer, minimum: 1, maximum: 100, default: 3}
      iterations: {type: integer, minimum: 0, maximum: 100, default: 6}
      n_best: {type: integer, minimum: 2, maximum: 2000, default: 50}
  cluster:
    type: object
    default: {}
    additionalProperties: false
    properties:
      shard_megabytes: {type: number, exclusiveMinimum: 0, default: 2}
# Each component adds its own group of settings, and a strategy's entry takes every group.
$defs:
  name:
    type: string
    pattern: "^\\w[\\w.+@=,-]*$"
    description: A name has only letters, digits and the signs . + @ = , - and _.
  strategy:
    type: object
    additionalProperties: false
    properties:
      name: {$ref: "#/$defs/name"}
      use: {type: string}
      lexicon: {type: string, description: It is the name of one of the pair's `lexicons`.}
      against: {type: string}
      vary:
        type: object
        additionalProperties:
          type: array
          minItems: 1
          uniqueItems: true
          description: "It lists values for each setting, as in {corpus.sample: [2000, 8000]}."
      translations:
        type: object
        minProperties: 1
        additionalProperties:
          type: object
          additionalProperties: {type: [string, array], minItems: 1, items: {type: string}}
          description: "It names a file for each test set, as in {en-pl: {news: out/news.txt}}."
  lexicons:
    if: {type: array}
    then: {items: {$ref: "#/$defs/lexicon"}}
    else: {$ref: "#/$defs/lexicon"}
  corpora:
    if: {type: array}
    then: {minItems: 1, items: {$ref: "#/$defs/corpus"}}
    else: {$ref: "#/$defs/corpus"}
  lexicon:
    type: [string, object]
    required: [path]
    additionalProperties: false
    properties:
      <<: &file
        path: {type: string}
        format: {type: string}
        languages: {type: array, minItems: 1, items: {type: string}}
        columns:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: [integer, string], minimum: 1}
        separator: {type: string, minLength: 1, maxLength: 1}
        sheet: {type: string}
        encoding: {type: string}
      trusted: {type: boolean}
  corpus:
    type: [string, object]
    minLength: 1
    additionalProperties: false
    properties:
      <<: *file
      source: &paths {type: [string, array], minItems: 1, items: {type: string}}
      target: *paths
      reference: {type: integer, minimum: 1}
      url: {type: string, pattern: "^https?://"}
      sha256: {type: string, pattern: "^[0-9a-fA-F]{64}$"}
      sacrebleu: {type: string}
      draw: {type: integer, minimum: 1}
  text:
    type: [string, object]
    required: [path]
    additionalProperties: false
    properties:
      path: {type: string}
      encoding: {type: string}
