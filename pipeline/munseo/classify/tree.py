"""A decision tree, from scikit-learn."""

from sklearn.tree import DecisionTreeClassifier

from munseo.arrays import Integers, Sparse
from munseo.classify import Recipe
from munseo.classify.scoring import Scorer


def fit(matrix: Sparse, classes: Integers, recipe: Recipe) -> Scorer:
    model = DecisionTreeClassifier(random_state=recipe.seed).fit(matrix, classes)
    return lambda documents, ks: [model.predict_proba(documents)] * len(ks)
