"""Reading pages as pictures, with Tesseract."""

import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import numpy as np

from munseo.errors import MissingDependency
from munseo.extract import pdfium
from munseo.extract.legibility import judge
from munseo.extract.page import Line, Page, Source
from munseo.text import tidy

_DPI = 300
_LONGEST_SIDE = 6000  # pixels; a poster at full resolution would fill the memory
_LEAST_CONFIDENCE = 50  # of 100, over a line; below it Tesseract is reading a photograph or a chart


def check() -> str:
    """Tesseract's version, if it is there and reads Korean."""
    cure = (
        "Install it with `apt install tesseract-ocr tesseract-ocr-kor`, `brew install tesseract tesseract-lang` "
        "or `conda install -c conda-forge tesseract`."
    )
    if shutil.which("tesseract") is None:
        raise MissingDependency(f"--ocr needs Tesseract, which is not on the PATH. {cure}")
    if "kor" not in _tesseract("--list-langs").split():
        raise MissingDependency(f"--ocr needs Tesseract's Korean data, which is missing. {cure}")
    return _tesseract("--version").partition("\n")[0].strip()


def read(source: Source, numbers: Sequence[int]) -> Iterator[Page]:
    with pdfium.open_pdf(source) as document:
        for number in numbers:
            with closing(document[number]) as page:
                yield _recognise(page)


def _recognise(page: Any) -> Page:
    width, height = page.get_size()
    scale = min(_DPI / 72, _LONGEST_SIDE / max(width, height))
    pixels = page.render(scale=scale, grayscale=True).to_numpy()
    image = b"P5 %d %d 255\n" % (pixels.shape[1], pixels.shape[0]) + pixels.tobytes()
    options = ["-l", "kor", "--dpi", str(round(scale * 72)), "-c", "preserve_interword_spaces=1"]
    # The table has the boxes but cuts Korean into syllables, so the spacing is taken from the plain text.
    output = _tesseract(
        "stdin", "stdout", *options, "-c", "tessedit_create_tsv=1", "-c", "tessedit_create_txt=1", image=image
    )
    rows = [line.split("\t") for line in output.splitlines()]
    spellings = {"".join(row[0].split()): " ".join(row[0].split()) for row in rows if len(row) == 1}
    words: dict[tuple[str, ...], list[list[str]]] = {}
    for row in rows:
        if len(row) == 12 and row[0] in ("4", "5"):  # a line, then its words
            words.setdefault(tuple(row[2:5]), []).append(row)

    lines = []
    for line, *parts in words.values():
        squeezed = "".join("".join(part[11] for part in parts).split())
        if squeezed and np.mean([float(part[10]) for part in parts]) >= _LEAST_CONFIDENCE:
            left, top, across, down = (int(cell) / scale for cell in line[6:10])
            lines.append(Line(tidy(spellings.get(squeezed, squeezed)), left, left + across, top + down / 2, down, 0))
    codes = np.frombuffer("".join(line.text for line in lines).encode("utf-32-le"), np.uint32)
    return Page("ocr", lines, width, height, *judge(codes), picture=True)


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    done = subprocess.run(["tesseract", *arguments], input=image, capture_output=True, check=True)
    return done.stdout.decode("utf-8", "replace")
