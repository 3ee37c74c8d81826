"""A few concordance lines for each of some terms, gathered in one pass over the sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from munseo.explore.concordance import Hit, hits, pattern

_LINES = 4
_CONTEXT = 70  # characters on either side
_HEADING = 35  # A shorter sentence is probably one.


class _Example(NamedTuple):
    label: str
    id: str
    page: int
    sentence: str
    noun: str


class Examples:
    def __init__(self, terms: Iterable[str], synonyms: Mapping[str, str]) -> None:
        self._term_for = {term: term for term in terms}
        self._term_for |= {variant: term for variant, term in synonyms.items() if term in self._term_for}
        # By term, label and document.
        self._found: dict[str, dict[str, dict[str, _Example]]] = defaultdict(lambda: defaultdict(dict))

    def offer(self, label: str, name: str, page: int, sentence: str, nouns: str) -> None:
        """Keep one line a document, and a sentence sooner than a heading."""
        for noun in self._term_for.keys() & nouns.split():
            kept = self._found[self._term_for[noun]][label]
            has_room = name not in kept and len(kept) < _LINES
            if has_room or (name in kept and len(kept[name].sentence) < _HEADING):
                kept[name] = _Example(label, name, page, sentence, noun)

    def lines(self, term: str, label: str) -> Iterator[Hit]:
        """Of one class or, with no label, of each class in turn."""
        by_class = [self._found[term][label]] if label else self._found[term].values()
        in_turn = filter(None, chain(*zip_longest(*(kept.values() for kept in by_class))))
        for found in islice(in_turn, _LINES):
            hit = next(hits(found.label, found.id, found.page, found.sentence, pattern([found.noun]), 1))
            yield hit._replace(
                before=hit.before if len(hit.before) <= _CONTEXT else f"…{hit.before[-_CONTEXT:]}",
                after=hit.after if len(hit.after) <= _CONTEXT else f"{hit.after[:_CONTEXT]}…",
            )
