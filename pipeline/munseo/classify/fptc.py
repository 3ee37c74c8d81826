"""k-NN on feature projections: for each term of a document, the k training entries nearest in weight vote."""

from functools import partial

from munseo.arrays import Integers, Sparse
from munseo.classify import Recipe
from munseo.classify.projections import Projections
from munseo.classify.scoring import Scorer


def fit(matrix: Sparse, classes: Integers, recipe: Recipe) -> Scorer:
    return partial(Projections(matrix, classes, weighted=False).votes, share=recipe.scaled_votes, times_value=False)
