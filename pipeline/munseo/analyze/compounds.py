"""The user's own nouns, cut out of a sentence before the analyser sees it, so that every analyser keeps them whole."""

import re
from collections import defaultdict
from collections.abc import Iterable

from munseo.analyze import term_of
from munseo.korean import is_ending

_SYLLABLES = re.compile("[가-힣]*")
_INK = re.compile(r"\S")


class Compounds:
    def __init__(self, entries: Iterable[str]) -> None:
        self._by_start: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: (-len("".join(entry.split())), entry)):
            letters = "".join(entry.lower().split())
            self._by_start[letters[:2]].append((letters, term_of(entry)))

    def split(self, sentence: str) -> tuple[list[str], list[str]]:
        """The compounds in a sentence, and the stretches before, between and after them."""
        letters = "".join(sentence.lower().replace("i̇", "i").split())  # İ is the one letter that grows when lowered.
        stretches, terms, done = [], [], 0
        positions: list[int] = []
        for index in range(len(letters)):
            for entry, term in (
                *self._by_start.get(letters[index : index + 2], ()),
                *self._by_start.get(letters[index], ()),
            ):
                if letters.startswith(entry, index):
                    positions = positions or [match.start() for match in _INK.finditer(sentence)]
                    start, end = positions[index], positions[index + len(entry) - 1] + 1
                    if start >= done and (after := _resume(sentence, start, end, len(entry))):
                        stretches.append(sentence[done:start])
                        terms.append(term)
                        done = after
                        break
        return [*stretches, sentence[done:]], terms


def _resume(sentence: str, start: int, end: int, length: int) -> int | None:
    """Where the sentence goes on after a match and its particle, or None if the match is an accident.

    A long entry counts even inside a longer word. A short one (물가 in 건물가격), or one matched across a space
    (경찰서 in 경찰 서류), must be a word of its own.
    """
    if _same_run(sentence[start - 1 : start], sentence[start]) or _same_run(sentence[end - 1], sentence[end : end + 1]):
        return None
    tail = match[0] if (match := _SYLLABLES.match(sentence, end)) else ""
    inflected = not tail or is_ending(tail)
    whole = inflected and not "가" <= sentence[start - 1 : start] <= "힣"
    if not whole and (length < 3 or end - start > length):
        return None
    return end + len(tail) if inflected else end


def _same_run(first: str, second: str) -> bool:
    """Whether two neighbours are parts of one Latin word or number."""
    pair = first + second
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
