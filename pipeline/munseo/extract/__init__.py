"""PDF and text files to repaired text. This file is light to import; the work is in the modules beside it."""

from dataclasses import dataclass

#: Raise this when a change gives other text, so that cached results are not used.
REVISION = 2

#: Each reader is a module of this package with a `read` function, named here with the distribution behind it.
READERS = {"pdfminer": "pdfminer.six", "pdfium": "pypdfium2"}


@dataclass(frozen=True)
class Extracted:
    """A document's text, and the columns of `documents.csv` that describe how it was got."""

    text: str
    detail: str = ""
    pages: int = 1
    reader: str = "text"
    pages_without_text: int = 0
    words_joined: int = 0
    running_lines_removed: int = 0
    doubled_glyphs_removed: int = 0
    spaced_words_closed: int = 0
