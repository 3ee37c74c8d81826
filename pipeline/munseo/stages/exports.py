"""The report stage's files for other programs, and the example sentences behind its keywords."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from scipy.io import mmwrite

from munseo.explore import concordance, pairs
from munseo.explore.concordance import Hit
from munseo.inputs.wordlists import read_synonyms
from munseo.matrix import Counts
from munseo.stages import TERMS, stored
from munseo.stages.context import Context
from munseo.weighting.features import best_first
from munseo.workspace.output import Output

_NODES, _EDGES = 300, 3000
_COMPOUNDS = 500
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_575, 16_382  # Excel's, less the heading, the id and the label
_WIDE_CELLS, _LEAST_COLUMNS = 5_000_000, 100
_EXAMPLES, _CONTEXT = 4, 70  # lines, and characters on either side


def from_counts(context: Context, output: Output, counts: Counts) -> None:
    commonest = best_first(counts.matrix.sum(axis=0))
    edges = pairs.cooccurrence(
        (terms for (terms,) in context.rows(TERMS, "nouns")), counts.terms[commonest[:_NODES]].tolist(), _EDGES
    )
    output.table("cooccurrence.csv", pairs.Edge._fields, edges)

    columns = commonest[: np.clip(_WIDE_CELLS // len(counts.ids), _LEAST_COLUMNS, _SHEET_COLUMNS)]
    cells = counts.matrix[:_SHEET_ROWS, :][:, columns].toarray()
    rows = ([name, label, *row.tolist()] for name, label, row in zip(counts.ids, counts.labels, cells, strict=False))
    output.table("matrix_wide.csv", ["doc_id", "doc_label", *counts.terms[columns]], rows)
    with output.path("matrix.mtx").open("wb") as file:
        mmwrite(
            file,
            counts.matrix,
            comment="Rows are those of 4-matrix/rows.csv, columns those of matrix_terms.csv",
            symmetry="general",
        )
    output.table("matrix_terms.csv", ["term"], zip(counts.terms))


def from_sentences(context: Context, output: Output, shown: Sequence[tuple[str, str]]) -> list[tuple[str, list[Hit]]]:
    """Write the likely compounds. In the same pass, find lines for each (label, term) shown; no label means any."""
    labels = stored.labels(context)
    term_for = {term: term for _, term in shown}
    term_for |= {
        variant: term for variant, term in read_synonyms(context.settings.synonyms).items() if term in term_for
    }
    found: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))  # by term, label and document

    def sentences() -> Iterator[tuple[str, str]]:
        for name, page, text, nouns in stored.sentences(context, lambda name, _: name in labels):
            for noun in term_for.keys() & nouns.split():
                lines = found[term_for[noun]][labels[name]]
                # One line a document, and a sentence sooner than a heading.
                if len(lines[name][1]) < _CONTEXT // 2 if name in lines else len(lines) < _EXAMPLES:
                    lines[name] = page, text, noun
            yield text, nouns

    compounds = pairs.compounds(sentences(), _COMPOUNDS)
    listed = "".join(f"{entry.compound}  # {entry.times} times, Dice {entry.dice:.2f}\n" for entry in compounds)
    output.path("compounds.txt").write_bytes(
        f"\ufeff# Likely compounds. Copy this file, delete the wrong ones, and pass it to --nouns.\n{listed}".encode()
    )

    def examples(label: str, term: str) -> Iterator[Hit]:
        by_class = [found[term][label]] if label else found[term].values()
        in_turn = [line for line in chain(*zip_longest(*(lines.items() for lines in by_class))) if line]
        for name, (page, text, noun) in in_turn[:_EXAMPLES]:
            hit = next(concordance.hits(labels[name], name, page, text, concordance.pattern([noun]), 1))
            before = "…" * (len(hit.before) > _CONTEXT) + hit.before[-_CONTEXT:]
            yield hit._replace(before=before, after=hit.after[:_CONTEXT] + "…" * (len(hit.after) > _CONTEXT))

    return [(f"{label}\t{term}", list(examples(label, term))) for label, term in dict.fromkeys(shown)]
