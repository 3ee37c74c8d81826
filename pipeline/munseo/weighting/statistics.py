"""What the training documents say about each term. Computed once a fold, and shared by every scheme."""

from functools import cached_property

import numpy as np

from munseo.arrays import Floats, Integers, Sparse, column_sums, entry_rows


class TermStatistics:
    """Only terms that occur are described, so terms that only test documents have can change nothing."""

    def __init__(self, counts: Sparse, classes: Integers) -> None:
        self.columns: Integers = np.flatnonzero(column_sums(counts, None))
        self.counts = counts[:, self.columns].astype(float)
        self.n: int = counts.shape[0]
        self._classes = np.unique(classes, return_inverse=True)[1]
        self.class_sizes: Floats = np.bincount(self._classes).astype(float)[:, None]
        self.df = column_sums(self.counts, None)
        self.totals = column_sums(self.counts, self.counts.data)
        self.mean_length = float(self.totals.sum() / self.n)

    @cached_property
    def class_df(self) -> Floats:
        """Documents with each term (a column) in each class (a row)."""
        return self._by_class(None)

    @cached_property
    def class_totals(self) -> Floats:
        return self._by_class(self.counts.data)

    def _by_class(self, values: Floats | None) -> Floats:
        shape = len(self.class_sizes), len(self.columns)
        cells = self._classes[entry_rows(self.counts)] * shape[1] + self.counts.indices
        return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape).astype(float)
