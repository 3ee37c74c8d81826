"""Word lists: an entry a line or a cell, with # for comments."""

import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from munseo.analyze import term_of
from munseo.errors import MunseoError
from munseo.inputs.sheets import WORKBOOKS, read_text, worksheets
from munseo.text import tidy

_DELIMITERS = re.compile("[\t;|，、；]")
_ARROW = re.compile("->|=>|→")


def read_entries(paths: Iterable[Path]) -> list[str]:
    """The distinct entries of some lists, as typed."""
    return list(dict.fromkeys(entry for path in paths for _, cells in _lines(path) for entry in cells))


def read_synonyms(paths: Iterable[Path]) -> dict[str, str]:
    """The term that each variant becomes. A line is `term, variant, ...` or `variant, ... -> term`."""
    found: dict[str, str] = {}
    for path in paths:
        for number, cells in _lines(path):
            sides = _ARROW.split(",".join(cells))
            words = [word for side in reversed(sides) for word in re.split("[,=:]", side) if word.strip()]
            term, *variants = map(term_of, words if len(words) > 1 else cells[0].split())
            if not variants:
                raise MunseoError(
                    f"{path}, line {number}: {term} stands alone. Write the term to keep, then its variants."
                )
            for variant in (variant for variant in variants if variant != term):
                if found.get(variant, term) != term or _final(term, found) == variant:
                    raise MunseoError(
                        f"{path}, line {number}: {variant} is already merged another way. Keep one of the lines."
                    )
                found[variant] = term
    return {variant: _final(variant, found) for variant in found}


def _final(term: str, merged: dict[str, str]) -> str:
    while term in merged:
        term = merged[term]
    return term


def _lines(path: Path) -> Iterator[tuple[int, list[str]]]:
    if path.suffix.lower() in WORKBOOKS:
        rows = [row for sheet in worksheets(path) for row in sheet]
    else:
        lines = re.sub(r"(?m)(^|\s)#.*|^sep=.\s*$", "", tidy(read_text(path))).splitlines()
        rows = [
            (n, next(csv.reader([_DELIMITERS.sub(",", line)], skipinitialspace=True)))
            for n, line in enumerate(lines, 1)
        ]
    for number, cells in rows:
        # Cells without a letter are the counts that come along when a list is copied out of a table.
        entries = [" ".join(tidy(cell).split()) for cell in cells if re.search(r"[^\W\d_]|->|=>|→", cell)]
        if entries and not entries[0].startswith("#"):
            yield number, entries
