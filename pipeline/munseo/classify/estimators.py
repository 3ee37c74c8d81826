"""The feature-projection classifiers, and the recommended recipe, as scikit-learn estimators."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets

from munseo.arrays import Floats, Sparse, Strings
from munseo.classify import Recipe
from munseo.classify.recipes import fit_classifier
from munseo.classify.scoring import ranked_classes
from munseo.weighting.estimators import SparseEstimator


class _Classifier(ClassifierMixin, SparseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on the two dense features that scikit-learn's checks use
        return tags

    def _recipe(self) -> Recipe:
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        matrix, labels = self._training(X, y)
        check_classification_targets(labels)
        self.recipe_ = self._recipe()
        if self.recipe_.k < 1:
            raise ValueError("k must be at least 1.")
        self.classes_, classes, self.class_sizes_ = np.unique(labels, return_inverse=True, return_counts=True)
        self.scorer_ = fit_classifier(matrix, classes, self.recipe_)
        return self

    def class_scores(self, X: Any) -> Floats:
        """Each document's score for each of `classes_`."""
        documents: Sparse = self._documents(X)
        (scores,) = self.scorer_(documents, [self.recipe_.k])
        return scores

    def predict(self, X: Any) -> Strings:
        """The best class. Ties, and so empty documents, go to the larger class and then to the first."""
        best = ranked_classes(self.class_scores(X), self.class_sizes_)[:, 0]
        return np.asarray(self.classes_[best])


class FPTC(_Classifier):
    """k-NN on feature projections: for each term, the `k` training entries nearest in weight vote 1 each.

    With `scaled_votes`, each term's votes sum to 1. Give it weighted, unit-length rows.
    """

    def __init__(self, k: int = Recipe.k, scaled_votes: bool = False) -> None:
        self.k = k
        self.scaled_votes = scaled_votes

    def _recipe(self) -> Recipe:
        return Recipe("", "fptc", k=int(self.k), scaled_votes=self.scaled_votes)


class TCFP(_Classifier):
    """Weighted voting by the training entries at or above each term's mean: all of them, or the `k` nearest."""

    def __init__(self, k: int | None = None) -> None:
        self.k = k

    def _recipe(self) -> Recipe:
        return Recipe("", "tcfp") if self.k is None else Recipe("", "tcfp", k=int(self.k), nearest_voters=True)


class AutoSVM(_Classifier):
    """The SVM of the `auto` recipe. Put `TermWeights("auto")` and a `Normalizer` before it."""

    def __init__(self, random_state: int = 0) -> None:
        self.random_state = random_state

    def _recipe(self) -> Recipe:
        return Recipe("auto", "svm", seed=self.random_state)
