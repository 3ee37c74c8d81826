"""Rocchio: the class whose centroid is nearest by cosine.

scikit-learn's NearestCentroid makes the training matrix dense while fitting, which a real vocabulary does not allow.
"""

import numpy as np

from munseo.arrays import Integers, Sparse, ratio
from munseo.classify import Recipe
from munseo.classify.scoring import Linear, Scorer, class_sums


def fit(matrix: Sparse, classes: Integers, recipe: Recipe) -> Scorer:
    sums = class_sums(matrix, classes)
    return Linear(ratio(sums, np.linalg.norm(sums, axis=0)), np.zeros(sums.shape[1]))
