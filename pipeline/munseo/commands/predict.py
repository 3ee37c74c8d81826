"""Classifying new documents with a saved model. Each is read, analysed and scored on its own."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from munseo.batch import Progress, no_progress
from munseo.batch.analysis import Analyser, check_analyzer, workers_for
from munseo.batch.reading import Reading, check_reader
from munseo.classify import thresholds
from munseo.classify.model import Model
from munseo.classify.scoring import ranked_classes
from munseo.commands import model_file
from munseo.commands.model_file import SavedModel
from munseo.errors import MunseoError, Unreadable
from munseo.extract import Extracted
from munseo.inputs.corpus import Columns, Document, list_documents
from munseo.matrix import build
from munseo.settings import Settings, parse, resolve
from munseo.workers import Workers
from munseo.workspace.cache import Cache
from munseo.workspace.folder import MARKER

COLUMNS = ["id", "status", "predicted", "score", "best", "runner_up", "runner_up_score", "terms", "detail"]


def predict(
    source: Path,
    path: Path,
    typed: Mapping[str, Any],
    *,
    threshold: str | None = None,
    top: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    skip: Sequence[Path] = (),
) -> Any:
    """A data frame with a row for each document."""
    import pandas as pd

    if threshold not in (None, "probability", "rank", "proportional") or (top and threshold not in (None, "rank")):
        raise MunseoError("--threshold is probability, rank or proportional, and --top goes only with rank.")
    saved = model_file.load(path)
    settings = resolve({"reader": saved.reader, "ocr": saved.ocr} | parse(typed, Path.cwd()))
    check_analyzer(saved.analysis.analyzer)
    check_reader(settings)
    columns = Columns(settings.text_column, None, settings.id_column)
    documents = list_documents(
        source.resolve(), columns, settings.max_file_mb, [file.resolve() for file in (path, *skip)], MARKER
    )
    rows = [
        dict.fromkeys(COLUMNS, "") | {"id": document.id, "score": np.nan, "runner_up_score": np.nan}
        for document in documents
    ]

    tallies = _tallies(documents, rows, saved, settings, jobs, progress)
    model = saved.model
    weighted = model.features(build(tallies, len(documents), known=model.terms)[0])
    usable = np.diff(weighted.indptr) > 0
    for row, has_terms in zip(rows, usable, strict=True):
        if not row["status"] and not has_terms:
            row |= {"status": "no_known_terms", "detail": "none of its terms is in the model"}
    if usable.any():
        for number, found in zip(np.flatnonzero(usable), _decide(model, weighted[usable], threshold, top), strict=True):
            rows[number] |= found
    return pd.DataFrame(rows, columns=COLUMNS)


def _tallies(
    documents: list[Document],
    rows: list[dict[str, Any]],
    saved: SavedModel,
    settings: Settings,
    jobs: int | None,
    progress: Progress,
) -> Iterator[tuple[int, Counter[str]]]:
    """Each document's term counts by row. For one that fails, the row gets the reason as its status."""
    term_for = cache(lambda noun: saved.rules.verdict(noun)[0])
    with closing(Cache()) as store, workers_for(saved.analysis.analyzer, jobs) as analysers:
        analyser = Analyser(saved.analysis, store, analysers, settings.timeout)
        analyser.warm_up()
        reading = Reading(settings, store, str)  # The cache is new, so a file's name will do for its hash.
        if files := reading.plan(documents):
            with Workers(jobs) as readers:
                reading.read(files, readers, progress)
        results = map(reading.result, documents)
        analyser.analyse((result.text for result in results if isinstance(result, Extracted)), len(documents), progress)
        for number, result in enumerate(map(reading.result, documents)):
            sentences = analyser.sentences(result.text) if isinstance(result, Extracted) else result
            if isinstance(sentences, Unreadable):
                rows[number] |= {"status": sentences.reason, "detail": sentences.detail}
            else:
                rows[number]["detail"] = result.detail
                yield (
                    number,
                    Counter(filter(None, (term_for(noun) for *_, nouns in sentences for noun in nouns.split()))),
                )


def _decide(model: Model, weighted: Any, threshold: str | None, top: int | None) -> Iterator[dict[str, Any]]:
    scores, sizes = model.scores(weighted), np.bincount(model.classes)
    ranked, chances = ranked_classes(scores, sizes), model.probabilities(scores)
    if threshold == "probability":
        assigned = thresholds.by_probability(chances, model.threshold)
    elif threshold == "proportional":
        assigned = thresholds.by_proportion(chances, sizes)
    else:
        assigned = thresholds.by_rank(-np.argsort(ranked).astype(float), top or (2 if threshold else 1))
    for number, order in enumerate(ranked):
        best, second = order[:2]
        given = model.labels[order[assigned[number, order]]]
        yield {
            "status": "ok" if len(given) else "unassigned",
            "predicted": " | ".join(given),
            "score": chances[number, best],
            "best": model.labels[best],
            "runner_up": model.labels[second],
            "runner_up_score": chances[number, second],
            "terms": " ".join(model.deciding_terms(weighted[number : number + 1], best, second)),
        }
