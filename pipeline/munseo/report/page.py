"""The report as one HTML page that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping
from math import isnan
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from munseo.notes import listed
from munseo.report import speaker, tables
from munseo.weighting.schemes import formula


def page(language: str, drawings: Mapping[str, bytes], **facts: Any) -> str:
    environment = Environment(
        loader=PackageLoader("munseo.report"),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "rows": lambda frame: frame.to_dict("records"),
        "count": lambda number: f"{int(number):,}",
        "score": lambda number: "" if isnan(number) else f"{number:.3f}",
        "formula": formula,
        "listed": listed,
    }
    images = {name: f"data:image/svg+xml;base64,{b64encode(svg).decode()}" for name, svg in drawings.items()}
    return environment.get_template("page.html").render(
        facts, language=language, t=speaker(language), images=images, tables=tables
    )
