"""A trained model: weighting, classifier and calibration, and what it says about new documents."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from munseo.arrays import Floats, Integers, Sparse, Strings
from munseo.classify import CLASSIFIERS, Recipe, thresholds
from munseo.classify.recipes import fit_classifier, fit_features
from munseo.classify.scoring import Linear, Scorer
from munseo.weighting.features import Features
from munseo.weighting.statistics import TermStatistics

_TERMS_TRIED = 60  # for a classifier that is not linear, the heaviest terms of a document are each taken out in turn


@dataclass(frozen=True)
class Model:
    recipe: Recipe
    labels: Strings
    classes: Integers  # of the training documents
    terms: Strings
    features: Features  # its columns are the first of the counts, in the order of `terms`
    linear: Linear | None
    training: Sparse | None  # the weighted training rows, for a classifier that is not linear
    sharpness: float = 1
    threshold: float = 0.5

    @classmethod
    def fit(cls, counts: Sparse, terms: Strings, labels: Strings, recipe: Recipe) -> Self:
        names, classes = np.unique(labels, return_inverse=True)
        features = fit_features(TermStatistics(counts, classes), counts, recipe)
        matrix = features(counts)
        scorer = fit_classifier(matrix, classes, recipe)
        kept = replace(features, columns=np.arange(len(features.columns)))
        linear = scorer if isinstance(scorer, Linear) else None
        return cls(recipe, names, classes, terms[features.columns], kept, linear, None if linear else matrix)

    def calibrated(self, scores: Floats, classes: Integers) -> Self:
        """With probabilities and their threshold tuned on scores that training documents got while held out."""
        scores = self._comparable(scores)
        sharpness = thresholds.tune_sharpness(scores, classes)
        threshold = thresholds.tune_threshold(thresholds.probabilities(scores, sharpness), classes)
        return replace(self, sharpness=sharpness, threshold=threshold)

    def scores(self, documents: Sparse) -> Floats:
        """Class scores for rows that `features` has weighted."""
        (scores,) = self._scorer(documents, [self.recipe.k])
        return scores

    def probabilities(self, scores: Floats) -> Floats:
        return thresholds.probabilities(self._comparable(scores), self.sharpness)

    def deciding_terms(self, document: Sparse, best: int, second: int, most: int = 5) -> list[str]:
        """The terms of one weighted row that do most to put the best class ahead of the second."""
        if self.linear:
            columns = document.indices
            effects = document.data * (self.linear.weights[columns, best] - self.linear.weights[columns, second])
        else:
            tried = np.argsort(-document.data, kind="stable")[:_TERMS_TRIED]
            columns = document.indices[tried]
            without = document[np.zeros(len(tried) + 1, int)]
            without.data[without.indptr[1:-1] + tried] = 0
            without.eliminate_zeros()
            scores = self.scores(without)
            lead = scores[:, best] - scores[:, second]
            effects = lead[0] - lead[1:]
        return [
            self.terms[columns[index]] for index in np.argsort(-effects, kind="stable")[:most] if effects[index] > 1e-12
        ]

    @cached_property
    def _scorer(self) -> Scorer:
        return self.linear or fit_classifier(self.training, self.classes, self.recipe)

    def _comparable(self, scores: Floats) -> Floats:
        return thresholds.comparable(scores, votes=CLASSIFIERS[self.recipe.classifier].votes)
