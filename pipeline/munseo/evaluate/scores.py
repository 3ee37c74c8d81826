"""Precision, recall and F1 from confusion counts, and whether one model's lead over another is real."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from munseo.arrays import Floats, Integers, ratio

_RESAMPLES = 1000


def confusion(truth: Integers, predicted: Integers, classes: int, weights: Integers | None = None) -> Floats:
    """Counts with the true class in rows and the predicted one in columns."""
    return np.bincount(truth * classes + predicted, weights, classes**2).reshape(classes, classes).astype(float)


class Scores(NamedTuple):
    """Of one confusion table, or of a stack of them. A class never predicted has precision 0."""

    precision: Floats
    recall: Floats
    f1: Floats
    macro_precision: Floats
    macro_recall: Floats
    macro_f1: Floats
    micro_f1: Floats  # With one label a document, this is also micro precision, micro recall and accuracy.


def scores_of(tables: Floats) -> Scores:
    right, true, given = np.diagonal(tables, axis1=-2, axis2=-1), tables.sum(axis=-1), tables.sum(axis=-2)
    by_class = ratio(right, given), ratio(right, true), ratio(2 * right, true + given)
    seen = (true + given > 0).sum(axis=-1)
    macro = (ratio(values.sum(axis=-1), seen) for values in by_class)
    return Scores._make([*by_class, *macro, ratio(right.sum(axis=-1), true.sum(axis=-1))])


class Spread(NamedTuple):
    """How to get a standard error from a sample of scores: one for each fold, or for each resample of a test set."""

    factor: float
    freedom: float

    def error(self, sample: Floats) -> float:
        return float(np.sqrt(self.factor * sample.var(ddof=1)))

    def interval(self, score: float, sample: Floats, documents: int) -> tuple[float, float]:
        """A 95% interval. Never narrower than Wilson's, so that a perfect score claims no certainty."""
        width = float(stdtrit(self.freedom, 0.975)) * self.error(sample)
        pull = 1.96**2 / documents
        centre, reach = score + pull / 2, math.sqrt(pull * score * (1 - score) + pull**2 / 4)
        low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
        return max(min(score - width, low), 0), min(max(score + width, high), 1)

    def test(self, difference: float, sample: Floats) -> tuple[float, float]:
        """t and its two-sided p."""
        error = self.error(sample)
        if error < 1e-12:
            return (0, 1) if abs(difference) < 1e-12 else (np.copysign(np.inf, difference), 0)
        return difference / error, float(2 * stdtr(self.freedom, -abs(difference / error)))


def corrected(splits: int, test_over_train: float) -> Spread:
    """Nadeau and Bengio's correction for folds whose training sets overlap."""
    return Spread(1 / splits + test_over_train, splits - 1)


BOOTSTRAP = Spread(1, _RESAMPLES - 1)


def resampled(truth: Integers, predictions: Sequence[Integers], classes: int, seed: int) -> list[Scores]:
    """Each model's scores on the same bootstrap resamples of a test set."""
    chance = np.random.RandomState(seed)
    # Documents that every model treats alike are drawn as one kind, which is the same and much quicker.
    kinds, sizes = np.unique(np.column_stack([truth, *predictions]), axis=0, return_counts=True)
    draws = chance.multinomial(len(truth), sizes / len(truth), _RESAMPLES)
    by_draw = ([scores_of(confusion(kinds[:, 0], given, classes, draw)) for draw in draws] for given in kinds.T[1:])
    return [Scores._make(map(np.array, zip(*found, strict=True))) for found in by_draw]


def holm(p_values: Floats) -> Floats:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)))
    return adjusted
