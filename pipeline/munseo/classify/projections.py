"""Feature projections: each term's training entries, sorted by weight, so that the nearest ones are a window."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from munseo.arrays import Floats, Integers, Sparse, entry_rows, ratio

_CHUNK = 30_000  # test entries at a time, so that the working arrays stay in the processor's cache


class Projections:
    def __init__(self, matrix: Sparse, classes: Integers, *, weighted: bool) -> None:
        """Each entry votes with its weight if `weighted`, and otherwise with 1."""
        self._levels, level = np.unique(matrix.data, return_inverse=True)
        # One whole number for each (term, value), so that a single binary search finds both, exactly.
        keys = matrix.indices.astype(np.int64) * (len(self._levels) + 1) + level
        order = np.argsort(keys)
        self._keys = keys[order]
        self._values = np.append(matrix.data[order], np.inf)
        self._starts = np.append(0, np.cumsum(np.bincount(matrix.indices, minlength=matrix.shape[1])))
        edges = np.flatnonzero(np.diff(self._keys, prepend=-1, append=-1))
        self._tie_start, self._tie_end = (
            np.append(np.repeat(edge, np.diff(edges)), len(keys)) for edge in (edges[:-1], edges[1:])
        )
        self._totals = np.zeros((len(keys) + 1, classes.max() + 1), float if weighted else np.int32)
        self._totals[np.arange(1, len(keys) + 1), classes[entry_rows(matrix)][order]] = (
            self._values[:-1] if weighted else 1
        )
        np.cumsum(self._totals, axis=0, out=self._totals)

    def votes(self, documents: Sparse, ks: Sequence[int], *, share: bool, times_value: bool) -> list[Floats]:
        """For each k, the votes of the k entries nearest to each of a document's values, and of any tied with them.

        With `share`, a term's votes sum to 1; with `times_value` they are multiplied by the document's value.
        """
        found = [np.zeros((documents.shape[0], self._totals.shape[1])) for _ in ks]
        for rows in _chunks(documents):
            part = documents[rows]
            terms, values = part.indices, part.data
            keys = terms.astype(np.int64) * (len(self._levels) + 1) + np.searchsorted(self._levels, values)
            order = np.argsort(keys)  # Neighbouring searches then touch neighbouring memory.
            terms, values = terms[order], values[order]
            first, last, place = self._starts[terms], self._starts[terms + 1], np.searchsorted(self._keys, keys[order])
            factors = values if times_value else np.ones(len(values))
            columns = entry_rows(part)[order], np.arange(len(values) + 1)
            into_documents = csr_array((factors, *columns), shape=(len(values), part.shape[0])).T
            for votes, k in zip(found, ks, strict=True):
                low, high = first.copy(), last.copy()
                long = np.flatnonzero(last - first > k)  # A shorter projection votes whole.
                low[long], high[long] = self._window(values[long], first[long], last[long], place[long], k)
                cast = self._totals.take(high, axis=0) - self._totals.take(low, axis=0)
                votes[rows] = into_documents @ (ratio(cast, cast.sum(axis=1, keepdims=True)) if share else cast)
        return found

    def _window(
        self, value: Floats, first: Integers, last: Integers, place: Integers, k: int
    ) -> tuple[Integers, Integers]:
        values = self._values
        # Bisect for the leftmost start from which sliding right would not bring the window nearer.
        low, limit = np.maximum(first, place - k), np.minimum(place, last - k)
        for step in (1 << power for power in reversed(range(k.bit_length()))):
            probe = np.minimum(low + step, limit)
            low = np.where(value - values[probe - 1] > values[probe - 1 + k] - value, np.maximum(probe, low), low)
        high = low + k
        reach = np.maximum(value - values[low], values[high - 1] - value)
        low -= (low > first) & (value - values[low - 1] <= reach)
        high += (high < last) & (values[high] - value <= reach)
        return self._tie_start[low], self._tie_end[high - 1]


def _chunks(documents: Sparse) -> Iterator[slice]:
    cuts = np.unique([0, *np.searchsorted(documents.indptr, range(0, documents.nnz, _CHUNK)), documents.shape[0]])
    return map(slice, cuts[:-1], cuts[1:])
