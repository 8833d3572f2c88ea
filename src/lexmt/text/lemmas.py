"""Inflected forms and their lemmas, from simplemma's dictionaries."""

from collections.abc import Mapping

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from lexmt import languages


def lemma_table(language: str) -> Mapping[str, str]:
    """Form to lemma. It is empty for a language that simplemma lacks."""
    codes = languages.closest(language, SUPPORTED_LANGUAGES)
    return DefaultDictionaryFactory().get_dictionary(codes[0]) if codes else {}


def lemma_of(word: str, table: Mapping[str, str]) -> str:
    """Of a lower-cased word, which may be a name."""
    return (table.get(word) or table.get(word.capitalize()) or word).lower()
