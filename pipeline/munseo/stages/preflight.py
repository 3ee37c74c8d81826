"""Faults that can be known before the slow work starts."""

from collections import Counter
from collections.abc import Collection
from itertools import compress
from pathlib import Path

from munseo.batch.analysis import check_analyzer
from munseo.batch.reading import check_reader, refusal
from munseo.errors import MunseoError
from munseo.evaluate import check_class_sizes, check_corpus
from munseo.inputs.corpus import READABLE
from munseo.stages.context import Context
from munseo.stages.filter import term_filter


def check(stages: Collection[str], context: Context) -> None:
    settings = context.settings
    if "filter" in stages or "analyze" in stages:
        term_filter(context)
    if "extract" in stages:
        _check_documents(stages, context)
    if context.scheduler is None:  # A cluster's workers answer for themselves.
        if "extract" in stages:
            check_reader(settings)
        if "analyze" in stages:
            check_analyzer(settings.analyzer)
    context.will_analyse = "analyze" in stages


def _check_documents(stages: Collection[str], context: Context) -> None:
    settings = context.settings
    contents = [document.content for document in context.documents]
    if all(isinstance(content, Path) and content.suffix.lower() not in READABLE for content in contents):
        raise MunseoError(
            f"{settings.input} holds no PDF or TXT file. Save HWP and Word files as PDF; name a table itself."
        )
    usable = (not refusal(content, settings) if isinstance(content, Path) else content for content in contents)
    sizes = Counter(document.label for document in compress(context.documents, usable) if document.label)
    if "weight" in stages:
        check_corpus(len(contents), len(sizes))
    if "evaluate" in stages and not settings.test:
        check_class_sizes(sizes, settings.folds)
