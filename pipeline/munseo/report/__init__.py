"""The report: figures, a page and a workbook, all made from data frames."""

from collections.abc import Callable
from typing import Any

#: Picks the English or the Korean of a phrase.
Say = Callable[[str, str], str]


def speaker(language: str) -> Say:
    return lambda english, korean: korean if language == "ko" else english


def render_figure(name: str, frame: Any, language: str) -> dict[str, bytes]:
    """Draw a figure. A process can hand this to a worker without importing Matplotlib itself."""
    from munseo.report.figures import render

    return render(name, frame, language)
