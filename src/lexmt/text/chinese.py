"""Chinese: one script by OpenCC, and words by jieba."""

from collections.abc import Callable
from functools import cache

import opencc
lazy import rjieba

from lexmt import languages


def profile_for(language: str, setting: str) -> str:
    """The setting, unless it is `auto`: then the profile that gives the language's own script."""
    if setting != "auto":
        return setting
    if languages.script(language) == "Hans":
        return "t2s"
    return "s2hk" if language.upper().endswith(("_HK", "_MO")) or language == "yue" else "s2tw"


@cache
def converter(profile: str) -> Callable[[str], str]:
    """`profile` is one of OpenCC's, such as `t2s`, or `none`."""
    return str if profile == "none" else opencc.OpenCC(profile).convert


@cache
def segmenter() -> Callable[[str], list[str]]:
    """jieba's Rust port. Its dictionary is built in, so it writes no cache file."""
    return rjieba.cut
