$schema: https://json-schema.org/draft/2020-12/schema
type: object
required: [pairs]
additionalProperties: false
properties:
  results: {type: string, minLength: 1, default: results}
  engine: {enum: [builtin, moses], default: builtin}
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
  seed: {type: integer, minimum: 0, default: 1}
  strategies:
    type: array
    items: {type: string}
    default: [baseline]
    description: It is a list, such as [baseline, cem, uem+api].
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
        lexicon:
          if: {type: array}
          then: {items: {$ref: "#/$defs/lexicon"}}
          else: {$ref: "#/$defs/lexicon"}
        wordnet: {type: string}
        expressions: {$ref: "#/$defs/lexicon"}
        monolingual:
          if: {type: array}
          then: {items: {$ref: "#/$defs/text"}}
          else: {$ref: "#/$defs/text"}
  text:
    type: object
    default: {}
    additionalProperties: false
    properties:
      opencc: {enum: [t2s, tw2s, tw2sp, hk2s, s2t, s2tw, s2twp, s2hk, none], default: t2s}
      split_clitics: {type: boolean, default: true}
  corpus:
    type: object
    default: {}
    additionalProperties: false
    properties:
      max_length: {type: integer, minimum: 1, maximum: 1024, default: 80}
      max_ratio: {type: number, minimum: 1, default: 9}
      remove_overlap: {type: boolean, default: true}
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
  ced:
    type: object
    default: {}
    maxProperties: 1
    description: Give only one of share, count and threshold.
    additionalProperties: false
    properties:
      share: {type: number, minimum: 0, maximum: 1}
      count: {type: integer, minimum: 0}
      threshold: {type: number}
  guided:
    type: object
    default: {}
    additionalProperties: false
    properties:
      hiding: {type: boolean, default: true}
      source_forms: {type: boolean, default: true}
      target_forms: {type: boolean, default: true}
      endings: {type: boolean, default: true}
      splitting: {type: boolean, default: true}
      names: {type: boolean, default: true}
      transliteration: {type: boolean, default: true}
      parts: {type: boolean, default: true}
      language_model: {type: boolean, default: true}
      frequencies: {type: boolean, default: true}
      novelty: {type: boolean, default: true}
      alignment: {type: boolean, default: true}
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
      pop_limit: {type: integer, minimum: 1, maximum: 20000, default: 1000}
      distortion_limit: {type: integer, minimum: 0, maximum: 60, default: 6}
      table_limit: {type: integer, minimum: 1, maximum: 40, default: 20}
  tuning:
    type: object
    default: {}
    additionalProperties: false
    properties:
      runs: {type: integer, minimum: 1, maximum: 100, default: 3}
      iterations: {type: integer, minimum: 0, maximum: 100, default: 8}
      n_best: {type: integer, minimum: 2, maximum: 2000, default: 100}
  cluster:
    type: object
    default: {}
    additionalProperties: false
    properties:
      shard_megabytes: {type: number, exclusiveMinimum: 0, default: 2}
$defs:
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
