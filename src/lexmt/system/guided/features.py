"""The features that `guided` adds, and the weights that tuning starts from."""

LONGEST = 6  # tokens in a source term

ENTRY = {  # of an option from the lexicon
    "entry": -1.5,  # 1
    "support": 0.2,  # log of its senses, with the root of its uses inside other entries
    "share": 0.3,  # log of that, as a share among the term's translations
    "inverse": 0.3,  # the same, among the translation's terms
    "rank": 0.1,  # minus the log of its best place in a file
    "files": 0.5,  # that have it, beyond the first
    "title": 0.0,  # it comes from an encyclopaedia
    "weak": -0.5,  # or from a redirection or a machine translation
    "part": -0.3,  # or only from inside other entries
    "inflected": -1.0,  # the translation is in another form than the entry has
    "form_share": 0.2,  # log of that form's share among its lemma's in the corpus
    "ending_fit": 0.5,  # how well its ending fits the source's context
    "by_lemma": -1.0,  # the source was matched through its lemma
    "term": 0.3,  # source tokens, beyond the first
    "known": -0.2,  # log of how often the corpus translates the source itself
    "name_match": 1.0,  # a name's entry, for what looks like a name; twice that within one script
    "case_clash": -1.0,  # a name's entry for a common word, or the reverse
}
PHRASE = {  # of an option from the corpus
    "rare_source": -0.3,  # 1 / count of the source phrase
    "rare_pair": -0.8,  # 1 / count of the pair
    "confirmed": 0.1,  # the lexicon has it too
    "confirmed_share": 0.0,  # with this share among the term's translations
}
OTHER = {
    "name_copy": 1.4,  # a copy of what looks like a name; twice that within one script
    "spelt": -1.5,  # a transliteration
    "spelling": 0.5,  # its score, less the best one's
}
# Summed over an option's words. Together they rescale the language model towards the language at
# large (Kneser, Peters and Klakow 1997), which a dev set from the training domain cannot teach.
WORD = {
    "general": 0.0,  # log10 of the word's general frequency, below that of a common word
    "shift": 0.0,  # log10 of that frequency over the language model's
}
_ALL = ENTRY | PHRASE | OTHER | WORD
# Those that need no lexicon come first.
WEIGHTS = {name: _ALL[name] for name in ("rare_source", "rare_pair", "name_copy", *WORD)} | _ALL
NOVEL = {"general": 0.3, "shift": 0.7}  # their weights for sentences that are unlike the corpus
