"""Cosine k nearest neighbours, each voting with its similarity."""

from collections.abc import Sequence

import numpy as np
from sklearn import config_context
from sklearn.neighbors import NearestNeighbors

from munseo.arrays import Floats, Integers, Sparse
from munseo.classify import Recipe
from munseo.classify.scoring import Scorer


def fit(matrix: Sparse, classes: Integers, recipe: Recipe) -> Scorer:
    index = NearestNeighbors(metric="cosine", algorithm="brute").fit(matrix)

    def scores(documents: Sparse, ks: Sequence[int]) -> list[Floats]:
        with config_context(working_memory=64):  # megabytes of distances at a time
            distances, neighbours = index.kneighbors(documents, min(max(ks), len(classes)))
        size = classes.max() + 1
        cells = np.arange(len(neighbours))[:, None] * size + classes[neighbours]
        votes = (np.bincount(cells[:, :k].ravel(), 1 - distances[:, :k].ravel(), len(cells) * size) for k in ks)
        return [found.reshape(-1, size).astype(float) for found in votes]

    return scores
