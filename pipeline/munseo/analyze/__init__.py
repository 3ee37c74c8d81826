"""Text to nouns. This file is light to import; the analysers are the modules beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

#: Raise this when a change gives other nouns, so that cached results are not used.
REVISION = 1

#: What an analyser's `load(threads)` returns: prepared texts in, the nouns of each out. Threads may share it.
Tagger = Callable[[list[str]], list[list[str]]]


class Analyzer(NamedTuple):
    korean: bool  # its input is reduced to Hangul first
    module: str = "munseo"  # the package behind it, as imported and as installed, and the extra that brings it
    distribution: str = "munseo"
    extra: str = ""


#: Each name is a module of this package with a `load` function.
ANALYZERS = {
    "kkma": Analyzer(True, "konlpy", "konlpy"),
    "kiwi": Analyzer(True, "kiwipiepy", "kiwipiepy", "fast"),
    "mecab": Analyzer(True, "mecab", "python-mecab-ko", "mecab"),
    "words": Analyzer(False),
    "thai": Analyzer(False, "pythainlp", "pythainlp", "thai"),
}


@dataclass(frozen=True)
class Analysis:
    """Everything that decides which nouns a text gives."""

    analyzer: str = "kkma"
    each_word_once: bool = False
    compounds: tuple[str, ...] = ()


def term_of(entry: str) -> str:
    """The term that a word-list entry stands for. Terms hold no spaces: 기후 변화 is 기후변화, New York is new_york."""
    return ("_" if entry.isascii() else "").join(entry.lower().split())
