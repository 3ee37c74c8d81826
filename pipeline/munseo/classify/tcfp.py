"""Weighted voting on feature projections: a class gets the document's weight times its share of the voters' weight."""

from functools import partial

import numpy as np

from munseo.arrays import Integers, Sparse, column_sums, ratio
from munseo.classify import Recipe
from munseo.classify.projections import Projections
from munseo.classify.scoring import Linear, Scorer, class_sums


def fit(matrix: Sparse, classes: Integers, recipe: Recipe) -> Scorer:
    means = ratio(column_sums(matrix, matrix.data), column_sums(matrix, None))
    voters = matrix.copy()
    # At the mean too, and allowing for its rounding, or a term seen once would have no voter.
    voters.data[voters.data < means[voters.indices] * (1 - 1e-12)] = 0
    voters.eliminate_zeros()
    if recipe.nearest_voters:
        return partial(Projections(voters, classes, weighted=True).votes, share=True, times_value=True)
    weights = class_sums(voters, classes)
    return Linear(ratio(weights, weights.sum(axis=1, keepdims=True)), np.zeros(weights.shape[1]))
