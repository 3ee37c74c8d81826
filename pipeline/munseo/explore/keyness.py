"""Which terms set a class apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from munseo.arrays import Strings, ratio
from munseo.weighting.features import best_first
from munseo.weighting.statistics import TermStatistics


class KeyTerm(NamedTuple):
    label: str
    term: str
    rank: int
    g2: float
    log_ratio: float
    count_in_class: int
    count_elsewhere: int
    documents: int


def keyness(statistics: TermStatistics, labels: Strings, terms: Strings, most: int) -> Iterator[KeyTerm]:
    """For each class, the terms that it uses more than the others do, by Dunning's G² on the two-by-two table."""
    total = statistics.totals.sum()
    for label, inside, documents in zip(labels, statistics.class_totals, statistics.class_df, strict=True):
        outside, size = statistics.totals - inside, inside.sum()
        cells = inside, outside, size - inside, total - size - outside
        margins = statistics.totals, total - statistics.totals, size, total - size
        g2 = 2 * np.subtract(sum(xlogy(n, n) for n in (*cells, total)), sum(xlogy(n, n) for n in margins))
        over = inside * (total - size) > outside * size
        # Hardie's log ratio, with half an occurrence standing in for none.
        log_ratio = np.log2(np.maximum(ratio(inside * (total - size), np.maximum(outside, 0.5) * size), 1e-9))
        for rank, at in enumerate(best_first(np.where(over, g2, -1))[: min(most, over.sum())], 1):
            sizes = int(inside[at]), int(outside[at]), int(documents[at])
            yield KeyTerm(label, terms[statistics.columns[at]], rank, float(g2[at]), float(log_ratio[at]), *sizes)


def names_class(term: str, label: str) -> bool:
    """Whether a term is half or more of a class's name, or an abbreviation of it such as 금감원 for 금융감독원."""
    name = label.lower()
    letters = iter(name)
    abbreviates = (
        len(term) >= 3 and not term.isascii() and term[0] == name[0] and all(letter in letters for letter in term)
    )
    return abbreviates or (term in name and 2 * len(term) >= len(name))
