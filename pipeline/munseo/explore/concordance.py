"""A term in its sentence."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from munseo.text import PAGE_BREAK


class Hit(NamedTuple):
    label: str
    id: str
    page: int
    before: str
    term: str
    after: str


def pattern(forms: Iterable[str]) -> re.Pattern[str]:
    """Finds any of a term's forms as it may be written: in any case, and a compound with spaces in it."""

    def spelling(form: str) -> str:
        letters = r"[\s_]*".join(map(re.escape, form.replace("_", "")))
        return rf"(?<![a-z]){letters}(?![a-z])" if form.isascii() else letters

    return re.compile("|".join(map(spelling, sorted(forms, key=lambda form: (-len(form), form)))), re.IGNORECASE)


def hits(label: str, name: str, page: int, sentence: str, wanted: re.Pattern[str], times: int) -> Iterator[Hit]:
    """The `times` occurrences that the analyser found in a sentence which starts on `page`."""

    def inside_word(match: re.Match[str]) -> tuple[bool, bool]:
        return " " in match[0], sentence[match.start() - 1 : match.start()].isalpha()

    # The same syllables may also turn up by accident, inside another word or across two.
    likeliest = sorted(wanted.finditer(sentence), key=inside_word)[:times]
    for start, end in sorted(match.span() for match in likeliest) or [(0, 0)]:
        parts = (part.replace(PAGE_BREAK, "") for part in (sentence[:start], sentence[start:end], sentence[end:]))
        yield Hit(label, name, page + sentence.count(PAGE_BREAK, 0, start), *parts)
