"""Stage 7: report.html, with its figures, its workbook and files for other programs."""

import platform
from typing import Any

import numpy as np
import pandas as pd

from munseo import __version__
from munseo.analyze import ANALYZERS
from munseo.explore.document_map import positions
from munseo.extract import READERS
from munseo.installed import version
from munseo.matrix import CORPUS_COLUMNS, Counts, corpus_table
from munseo.report import render_figure, tables
from munseo.report.page import page
from munseo.report.workbook import workbook
from munseo.stages import STAGES, exports, stored
from munseo.stages.context import Context
from munseo.workers import Limits, Workers, required
from munseo.workspace.output import Output
from munseo.workspace.tables import read_frame

_TABLES = {
    "1-extract": ["documents"],
    "3-filter": ["removed"],
    "5-weight": ["weights", "keyness"],
    "6-evaluate": [
        "scores",
        "repeats",
        "per_class",
        "confusion",
        "comparisons",
        "misclassified",
        "design",
        "side_by_side",
        "sweep",
        "sweep_table",
    ],
}
_TEXT_COLUMNS = [
    "id",
    "label",
    "term",
    "predicted",
    "mostly_taken_for",
    "reason",
    "detail",
    "reader",
    "k",
    "min_df",
    "lambda",
    "c",
    "keywords",
]
_SHEETS = [
    "corpus",
    "scores",
    "per_class",
    "side_by_side",
    "confusion",
    "comparisons",
    "misclassified",
    "sweep",
    "keywords",
    "keyness",
    "documents",
]
_SHOWN, _SHOWN_BY_CLASS, _IN_WORKBOOK = 30, 10, 500  # keywords
_MAPPED = 1000


def run(context: Context, output: Output) -> None:
    language = context.settings.language
    counts = stored.counts(context)
    # Figures are drawn by workers while this process goes through the sentences.
    with Workers(context.jobs) as workers:
        mapped = counts.rows(
            np.sort(np.random.RandomState(0).permutation(np.flatnonzero(counts.matrix.sum(axis=1)))[:_MAPPED])
        )
        placing = workers.start(positions, (mapped.matrix,), Limits()) if len(mapped.ids) >= 5 else None
        frames = _frames(context, counts)
        answer = tables.answer(frames["scores"], frames["comparisons"]) if len(frames.get("scores", ())) else None
        drawn = _figure_data(frames, answer)
        drawing = {
            name: workers.start(render_figure, (name, frame, language), Limits()) for name, frame in drawn.items()
        }

        key_terms = frames["keyness"][frames["keyness"]["rank"] <= _SHOWN_BY_CLASS]
        shown = [
            *(("", term) for term in frames["overall"]["term"]),
            *zip(key_terms["label"], key_terms["term"], strict=True),
        ]
        examples = exports.from_sentences(context, output, shown)
        if placing:
            x, y = required(placing.result()).T
            drawn["map"] = pd.DataFrame({"id": mapped.ids, "label": mapped.labels, "x": x, "y": y})
            drawing["map"] = workers.start(render_figure, ("map", drawn["map"], language), Limits())
        exports.from_counts(context, output, counts)
        output.path("tables.xlsx").write_bytes(workbook({name: frames[name] for name in _SHEETS if name in frames}))
        files = {name: required(future.result()) for name, future in drawing.items()}

    for name, formats in files.items():
        output.frame(f"{name}.csv", drawn[name])
        for kind, data in formats.items():
            output.path(f"{name}.{kind}").write_bytes(data)
    readers = sorted(
        {name for cell in frames["documents"]["reader"].unique() for name in cell.split("+")} & {*READERS, "ocr"}
    )
    html = page(
        language,
        {name: formats["svg"] for name, formats in files.items()},
        title=context.settings.input.name if context.settings.input else "munseo",
        settings=context.settings,
        answer=answer,
        notes=stored.notes(context, list(STAGES.values())[:-1]),
        examples=examples,
        readers=readers,
        versions=_versions(context, readers),
        **frames,
    )
    output.path("../report.html").write_bytes(html.encode())


def _frames(context: Context, counts: Counts) -> dict[str, Any]:
    frames = {
        name: read_frame(context.folder.path / file, _TEXT_COLUMNS)
        for directory, names in _TABLES.items()
        for name in names
        if stored.has(context, file := f"{directory}/{name}.csv")
    }
    frames["corpus"] = pd.DataFrame(corpus_table(counts), columns=CORPUS_COLUMNS)
    totals = pd.Series(counts.training().matrix.sum(axis=0), counts.terms)
    best = frames["weights"].query(f"keyword == 1 and rank <= {_IN_WORKBOOK}").drop(columns="keyword")
    frames["keywords"] = best.assign(count=totals[best["term"]].to_numpy())
    frames["overall"] = frames["keywords"][frames["keywords"]["rank"] <= _SHOWN]
    return frames


def _figure_data(frames: dict[str, Any], answer: tables.Answer | None) -> dict[str, Any]:
    drawn = {
        "elbow": tables.elbow_curves(frames["weights"]),
        "keywords": tables.keyword_bars(frames["keyness"], frames["overall"]),
    }
    if answer:
        drawn["scores"] = tables.score_points(frames["scores"], frames["repeats"])
        drawn["confusion"] = tables.of_model(frames["confusion"], answer.best)
        if "sweep" in frames:
            drawn["sweep"] = frames["sweep"]
    return drawn


def _versions(context: Context, readers: list[str]) -> dict[str, str]:
    used = [
        *(READERS[name] for name in readers if name in READERS),
        ANALYZERS[context.settings.analyzer].distribution,
        "scikit-learn",
    ]
    return {name: version(name) for name in used} | {"munseo": __version__, "Python": platform.python_version()}
