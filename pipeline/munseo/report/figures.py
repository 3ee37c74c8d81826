"""The figures. Each is drawn from one data frame, and tells things apart by shape and not by colour alone."""

import io
import itertools
import math
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from munseo.arrays import ratio
from munseo.evaluate import MODEL, PUBLISHED
from munseo.installed import package_folder
from munseo.report import Say, speaker
from munseo.report.tables import confusion_grid, model_names

_INK, _GREY = "#1f4e79", "#8a949e"
_COLOURS = ["#1f4e79", "#d55e00", "#009e73", "#b0569b", "#c99700", "#3b9fd6", "#333333"]
_MARKERS = "os^DvPX*<>p"  # Their number is prime to that of the colours, so 77 classes all differ.
_WIDTH = 7.4  # inches
_MOST_LINES = 8
# For Thai, Hanja and symbols, where the machine has them.
_OTHER_FONTS = ["DejaVu Sans", "Malgun Gothic", "Leelawadee UI", "AppleGothic", "Thonburi", "Noto Sans Thai", "Loma"]


def render(name: str, frame: Any, language: str) -> dict[str, bytes]:
    """A figure as PNG and as SVG. Its letters are drawn as shapes, so a reader needs no Korean font."""
    files = {}
    with mpl.rc_context(_style()), warnings.catch_warnings(action="ignore", category=UserWarning):
        figure = _FIGURES[name](frame, speaker(language))
        for kind, metadata in {"png": {}, "svg": {"Date": None}}.items():
            figure.savefig(buffer := io.BytesIO(), format=kind, dpi=200, metadata=metadata)
            figure.set_layout_engine("none")  # The layout is the slow part, and once is enough.
            files[kind] = buffer.getvalue()
    return files


@cache
def _style() -> Any:
    font_manager.fontManager.addfont(package_folder("koreanize_matplotlib") / "fonts" / "NanumGothic.ttf")
    installed = font_manager.fontManager.get_font_names()
    return {
        "font.family": ["NanumGothic", *(name for name in _OTHER_FONTS if name in installed)],
        "font.size": 9,
        "text.parse_math": False,  # A label with dollar signs is not a formula.
        "axes.unicode_minus": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": _GREY,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "legend.frameon": False,
        "svg.hashsalt": "munseo",
    }


def _short(text: str, most: int = 26) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _panels(groups: Any, across: int, height: float) -> tuple[Figure, Iterator[tuple[Any, Any]]]:
    """A figure with a titled panel for each group of rows."""
    across = min(across, len(groups))
    down = math.ceil(len(groups) / across)
    figure = Figure((_WIDTH, down * height + 0.4), layout="constrained")
    panels = [
        (figure.add_subplot(down, across, n, title=_short(name)), rows) for n, (name, rows) in enumerate(groups, 1)
    ]
    return figure, iter(panels)


def _legend(owner: Any, handles: list[Any], labels: list[str], **options: Any) -> None:
    # Set afterwards, since Matplotlib leaves out labels that start with an underscore.
    for text, label in zip(owner.legend(handles, ["-"] * len(labels), **options).get_texts(), labels, strict=True):
        text.set_text(label)


def _elbow(frame: Any, say: Say) -> Figure:
    measure = frame.columns[2]
    figure, panels = _panels(frame.groupby("scheme", sort=False), across=4, height=1.75)
    for axes, curve in panels:
        kept = curve[curve["keyword"] == 1]
        axes.plot(curve["rank"], curve[measure], color=_GREY, linewidth=1)
        axes.plot(
            kept["rank"], kept[measure], color=_INK, linewidth=1.8, marker="o", markersize=5, markevery=[len(kept) - 1]
        )
        axes.fill_between(kept["rank"], kept[measure], color=_INK, alpha=0.12, linewidth=0)
        count = f"{kept['rank'].iloc[-1]:,}"
        axes.text(1, 0.9, say(f"{count} kept", f"{count}개 선택"), transform=axes.transAxes, ha="right")
        ticks = [tick for tick in (1, 100, 10_000) if tick <= curve["rank"].iloc[-1]]
        axes.set(xscale="log", ylim=(0, None))
        axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_major_locator(MaxNLocator(3))
    figure.supxlabel(say("Rank of term (log scale)", "단어 순위 (로그 눈금)"), fontsize=9)
    figure.supylabel(
        say("Chi-square", "카이제곱") if measure == "chi2" else say("Mean weight", "평균 가중치"), fontsize=9
    )
    return figure


def _keywords(frame: Any, say: Say) -> Figure:
    group, term, score, count = frame.columns
    groups = frame.groupby(group, sort=False)
    figure, panels = _panels(groups, across=2 if len(groups) <= 4 else 3, height=0.19 * groups.size().max() + 0.6)
    for axes, rows in panels:
        axes.barh(range(len(rows)), rows[score], color=_INK, height=0.65)
        axes.set_yticks(
            range(len(rows)), [f"{_short(word, 14)} ({n:,})" for word, n in zip(rows[term], rows[count], strict=True)]
        )
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.xaxis.set_major_locator(MaxNLocator(2))
    measure = "G²" if score == "g2" else say("Mean weight", "평균 가중치")
    figure.supxlabel(f"{measure} ({say('counts in brackets', '괄호 안은 빈도')})", fontsize=9)
    return figure


def _scores(frame: Any, say: Say) -> Figure:
    models = [rows for _, rows in frame.assign(name=model_names).groupby(MODEL, sort=False)]
    figure = Figure((_WIDTH, 0.32 * len(models) + 0.8), layout="constrained")
    axes = figure.add_subplot(ylim=(len(models) - 0.5, -0.5), xlabel="Macro-F1")
    names = []
    for place, rows in enumerate(models):
        model = rows.iloc[0]
        leaks = model["protocol"] == PUBLISHED
        names.append(model["name"] + (say(" (published: leaks)", " (published: 정보 누출)") if leaks else ""))
        axes.plot(
            [model["macro_f1_low"], model["macro_f1_high"]], [place, place], color=_INK, linestyle=":" if leaks else "-"
        )
        axes.plot(rows["macro_f1"], [place + 0.26] * len(rows), "|", color=_GREY, markersize=5)
        axes.plot(model["mean"], place, "o", color=_INK, markerfacecolor="white" if leaks else _INK)
    axes.set_yticks(range(len(names)), names)
    axes.set_xticks(
        [tick for tick in axes.get_xticks() if axes.get_xlim()[0] <= tick <= min(axes.get_xlim()[1], 1.0001)]
    )
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", color="#e6e9ec")
    return figure


def _confusion(frame: Any, say: Say) -> Figure:
    grid = confusion_grid(frame)
    counts, names = grid.to_numpy(), [*map(_short, grid.index)]
    shares = ratio(counts, counts.sum(axis=1, keepdims=True))
    side = min(3.4 + 0.3 * len(names), 12)
    figure = Figure((side, side), layout="constrained")
    axes = figure.add_subplot(
        xlabel=say("Predicted", "예측"), ylabel=say("True", "실제"), title=model_names(frame).iloc[0]
    )
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    if len(names) <= 60:
        axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(names)), names)
    for row, column in np.argwhere(counts) if len(names) <= 25 else []:
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(
            column, row, f"{counts[row, column]:,}", ha="center", va="center", color=colour, fontsize=8, in_layout=False
        )
    return figure


def _sweep(frame: Any, say: Say) -> Figure:
    frame = frame.assign(name=model_names(frame) + frame["protocol"].map({PUBLISHED: " (published)"}).fillna(""))
    swept = frame[frame.duplicated("name", keep=False)]
    figure, panels = _panels(list(swept.groupby("name", sort=False))[:12], across=2, height=2.6)
    for axes, cells in panels:
        varied = [name for name in ("k", "lambda", "c", "keywords", "min_df") if cells[name].nunique() > 1]
        along, *others = sorted(varied, key=lambda name: -cells[name].nunique())
        lines = list(cells.groupby(others, sort=False))[:_MOST_LINES] if others else [((), cells)]
        styles = zip(lines, itertools.cycle(_COLOURS), _MARKERS, strict=False)
        handles = [
            axes.plot(rows[along], rows["macro_f1"], color=colour, marker=marker, markersize=4)[0]
            for (_, rows), colour, marker in styles
        ]
        axes.set(xlabel=along, ylabel="Macro-F1")
        if others:
            _legend(axes, handles, [", ".join(map("{} {}".format, others, values)) for values, _ in lines], fontsize=8)
    return figure


def _map(frame: Any, say: Say) -> Figure:
    groups = list(frame.groupby("label"))
    figure = Figure((_WIDTH, 5), layout="constrained")
    axes = figure.add_subplot(xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    handles = [
        axes.scatter(
            rows["x"], rows["y"], 26 if len(frame) < 400 else 14, colour, marker=marker, alpha=0.8, linewidths=0
        )
        for (_, rows), colour, marker in zip(groups, itertools.cycle(_COLOURS), itertools.cycle(_MARKERS), strict=False)
    ]
    if len(groups) == 1 and len(frame) <= 50:  # With no classes to show, names make the map readable.
        axes.margins(0.1)
        for name, x, y in frame[["id", "x", "y"]].to_numpy():
            axes.annotate(_short(name, 18), (x, y), (0, 5), textcoords="offset points", ha="center", fontsize=7)
    if 1 < len(groups) <= 28:
        names = [_short(label) or say("no label", "분류 없음") for label, _ in groups]
        _legend(figure, handles, names, loc="outside right center", markerscale=1.4)
    return figure


_FIGURES: dict[str, Callable[[Any, Say], Figure]] = {
    "elbow": _elbow,
    "keywords": _keywords,
    "scores": _scores,
    "confusion": _confusion,
    "sweep": _sweep,
    "map": _map,
}
