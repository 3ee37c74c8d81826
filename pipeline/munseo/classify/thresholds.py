"""From any classifier's class scores to probabilities, and from those to decisions.

A decision is a matrix of flags, documents by classes: a document may get no class, or several.
"""

import numpy as np

from munseo.arrays import Flags, Floats, Integers, ratio


def comparable(scores: Floats, *, votes: bool) -> Floats:
    """Votes grow with a document's length, so they are taken as shares. Margins are comparable as they are."""
    return ratio(scores, scores.sum(axis=1, keepdims=True)) if votes else scores


def probabilities(scores: Floats, sharpness: float) -> Floats:
    odds = np.exp(sharpness * (scores - scores.max(axis=1, keepdims=True)))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def tune_sharpness(scores: Floats, classes: Integers) -> float:
    """The factor on held-out scores that makes their softmax fit the true classes best."""
    # As in Platt's scaling, one imagined mistake keeps a perfect record from claiming certainty.
    doubt = 1 / (len(classes) + 2)
    targets = np.eye(scores.shape[1])[classes] * (1 - doubt) + doubt / scores.shape[1]
    candidates = np.geomspace(0.1, 1000, 81)
    losses = [-(targets * np.log(probabilities(scores, sharpness) + 1e-300)).sum() for sharpness in candidates]
    return float(candidates[np.argmin(losses)])


def tune_threshold(held_out: Floats, classes: Integers) -> float:
    """The threshold with the best micro-F1 on held-out probabilities, half-way between the two that it parts."""
    order = np.argsort(-held_out, axis=None, kind="stable")
    values = np.append(held_out.ravel()[order], 0)
    hits = np.cumsum(np.eye(held_out.shape[1], dtype=bool)[classes].ravel()[order])
    f1 = np.where(values[:-1] > values[1:], 2 * hits / (np.arange(1, len(order) + 1) + len(classes)), 0)
    return float(values[f1.argmax() : f1.argmax() + 2].mean())


def by_probability(scores: Floats, threshold: float) -> Flags:
    """Every class above the threshold."""
    return scores > threshold


def by_rank(ranked: Integers, top: int) -> Flags:
    """The first `top` of each document's classes, which are given from best to worst."""
    return np.argsort(ranked, axis=1) < top


def by_proportion(scores: Floats, class_sizes: Integers) -> Flags:
    """Each class takes its training share of the batch, best documents first."""
    shares = class_sizes / class_sizes.sum() * len(scores)
    quotas = np.floor(shares)
    quotas += _places(shares - quotas, axis=0) < len(scores) - quotas.sum()  # the largest remainders round up
    return np.asarray(_places(scores, axis=0) < quotas)


def _places(scores: Floats, axis: int) -> Integers:
    return np.argsort(np.argsort(-scores, axis=axis, kind="stable"), axis=axis)
