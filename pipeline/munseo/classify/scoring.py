"""What all classifiers have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from munseo.arrays import Floats, Integers, Sparse

#: A fitted classifier: documents and values of k in; for each k, a score for each document and class out.
#: Classes are numbered from 0, and each has a training document.
Scorer = Callable[[Sparse, Sequence[int]], Iterable[Floats]]


@dataclass(frozen=True)
class Linear:
    """A scorer that is one product. It is what a model file stores, where it can."""

    weights: Floats  # terms by classes
    intercept: Floats

    def __call__(self, documents: Sparse, ks: Sequence[int]) -> list[Floats]:
        return [documents @ self.weights + self.intercept] * len(ks)


def ranked_classes(scores: Floats, class_sizes: Integers) -> Integers:
    """For each document, the classes from best to worst. Ties go to the larger class, then to the first."""
    preference = np.argsort(-class_sizes, kind="stable")
    # Rounded, so that votes which are equal but were summed in another order still tie.
    return preference[np.argsort(-scores[:, preference].round(10), axis=1, kind="stable")]


def class_sums(matrix: Sparse, classes: Integers) -> Floats:
    """Each term's total weight in each class."""
    return np.asarray(matrix.T @ np.eye(classes.max() + 1)[classes])
