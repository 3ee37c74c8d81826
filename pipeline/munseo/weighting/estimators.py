"""The weighting and the keyword selection as scikit-learn transformers."""

from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from munseo.arrays import Flags, Sparse, Strings
from munseo.weighting.features import choose, rank
from munseo.weighting.schemes import canonical_name, chi_square, needs_classes
from munseo.weighting.statistics import TermStatistics


class SparseEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator of non-negative, usually sparse, documents by terms."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.target_tags.required = self._needs_classes()
        return tags

    def _needs_classes(self) -> bool:
        return True

    def _training(self, X: Any, y: Any) -> tuple[Sparse, Strings]:
        if not self._needs_classes():
            X = validate_data(self, X, accept_sparse="csr")
            return self._canonical(X), np.zeros(X.shape[0])
        X, y = validate_data(self, X, y, accept_sparse="csr")
        return self._canonical(X), y

    def _documents(self, X: Any) -> Sparse:
        check_is_fitted(self)
        return self._canonical(validate_data(self, X, accept_sparse="csr", reset=False))

    def _canonical(self, X: Any) -> Sparse:
        check_non_negative(X, type(self).__name__)
        matrix = csr_array(X, dtype=float, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix


class TermWeights(TransformerMixin, SparseEstimator):  # type: ignore[misc]
    """Weights counts by a scheme such as "M6", "auto" or "log-idf".

    Terms in fewer than `min_df` training documents are dropped. After fitting, `global_weights_` has a weight for
    each column of the output, and `get_feature_names_out(terms)` names them.
    """

    def __init__(self, scheme: str = "M6", igm_lambda: float = 7.0, min_df: int = 1) -> None:
        self.scheme = scheme
        self.igm_lambda = igm_lambda
        self.min_df = min_df

    def _needs_classes(self) -> bool:
        return needs_classes(canonical_name(self.scheme))

    def fit(self, X: Any, y: Any = None) -> Self:
        terms = TermStatistics(*self._training(X, y))
        self.features_ = rank(terms, canonical_name(self.scheme), self.igm_lambda, self.min_df).features
        self.global_weights_ = self.features_.weights
        return self

    def transform(self, X: Any) -> Sparse:
        documents = self._documents(X)
        return self.features_(documents)

    def get_feature_names_out(self, input_features: Any = None) -> Strings:
        check_is_fitted(self)
        numbered = [f"x{index}" for index in range(self.n_features_in_)]
        names = getattr(self, "feature_names_in_", numbered) if input_features is None else input_features
        return np.asarray(names, object)[self.features_.columns]


class Keywords(SelectorMixin, SparseEstimator):  # type: ignore[misc]
    """Keeps the best columns of a weighted matrix: those down to the "elbow", a number of them, or "all".

    Columns are ranked `by` their "mean" or by "chi2".
    """

    def __init__(self, keywords: str | int = "elbow", by: str = "mean") -> None:
        self.keywords = keywords
        self.by = by

    def _needs_classes(self) -> bool:
        return self.by == "chi2"

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.by not in ("mean", "chi2") or not (self.keywords in ("elbow", "all") or int(self.keywords) > 0):
            raise ValueError('keywords must be "elbow", "all" or a positive number, and by "mean" or "chi2".')
        terms = TermStatistics(*self._training(X, y))
        self.scores_ = np.zeros(self.n_features_in_)
        self.scores_[terms.columns] = chi_square(terms) if self.by == "chi2" else terms.totals / terms.n
        self.support_ = np.isin(np.arange(self.n_features_in_), choose(self.scores_, self.keywords))
        return self

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return self.support_
