"""munseo: from a folder of Korean PDFs to nouns, a document-term matrix, keywords and an honest SVM study."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from munseo.api import counts, kwic, nouns, predict, read_pdf, run, train
    from munseo.classify.estimators import FPTC, TCFP, AutoSVM
    from munseo.errors import MunseoError
    from munseo.weighting.estimators import Keywords, TermWeights

__all__ = [
    "FPTC", "TCFP", "AutoSVM", "Keywords", "MunseoError", "TermWeights",
    "counts", "kwic", "nouns", "predict", "read_pdf", "run", "train",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import munseo` and `munseo --help` load nothing heavy."""
    for module in ("errors", "api", "weighting.estimators", "classify.estimators") if name in __all__ else ():
        if found := getattr(import_module(f"munseo.{module}"), name, None):
            return found
    raise AttributeError(f"module 'munseo' has no attribute {name!r}")
