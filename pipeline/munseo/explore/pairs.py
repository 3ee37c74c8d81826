"""Terms that go together: in one sentence, or side by side as a compound."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

_LEAST_TIMES = 5
_LEAST_DICE = 0.15
_MOST_PAIRS = 2_000_000  # held at once; beyond it, the rarer half is forgotten


class Edge(NamedTuple):
    """Named as Gephi expects."""

    Source: str
    Target: str
    Type: str
    Weight: int
    Jaccard: float


def cooccurrence(sentences: Iterable[str], terms: Sequence[str], most: int) -> list[Edge]:
    """The pairs of these terms that share sentences most, relative to how many each is in."""
    numbers = {term: number for number, term in enumerate(terms)}
    together = np.zeros((len(terms), len(terms)))
    sentences = iter(sentences)
    while rows := [
        [numbers[term] for term in numbers.keys() & sentence.split()] for sentence in islice(sentences, 20_000)
    ]:
        columns = [number for row in rows for number in row]
        present = csr_array(
            (np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(terms))
        )
        together += (present.T @ present).toarray()
    first, second = np.nonzero(np.triu(together, 1) >= 2)
    shared = together[first, second]
    jaccard = shared / (together[first, first] + together[second, second] - shared)
    order = np.argsort(-jaccard, kind="stable")[:most]
    return [
        Edge(terms[first[at]], terms[second[at]], "Undirected", int(shared[at]), float(jaccard[at])) for at in order
    ]


class Compound(NamedTuple):
    compound: str
    times: int
    dice: float


def compounds(sentences: Iterable[tuple[str, str]], most: int) -> list[Compound]:
    """Nouns that stand side by side for much of their lives, from each sentence's text and nouns."""
    singles: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for text, cell in sentences:
        nouns, squeezed = cell.split(), text.lower().replace(" ", "")
        singles.update(nouns)
        # Looking at the text leaves out nouns that had a particle or a comma between them.
        pairs.update([pair for pair in pairwise(nouns) if pair[0] + pair[1] in squeezed])
        if len(pairs) > _MOST_PAIRS:
            pairs = Counter(dict(pairs.most_common(_MOST_PAIRS // 2)))
    found = [
        Compound(f"{first} {second}", times, dice)
        for (first, second), times in pairs.items()
        if times >= _LEAST_TIMES
        and first != second
        and (dice := 2 * times / (singles[first] + singles[second])) >= _LEAST_DICE
    ]
    return sorted(found, key=lambda entry: (-entry.times * entry.dice, entry.compound))[:most]
