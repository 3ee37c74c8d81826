"""The data behind each figure, and the study's answer, from the tables of the earlier stages."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from munseo.evaluate import LEAK_FREE, MODEL

_CURVE_POINTS = 300
_MOST_PANELS = 24
_SHOWN_BY_CLASS = 10  # keywords


class Answer(NamedTuple):
    best: Any  # the row of scores.csv with the highest leak-free macro-F1
    equal: list[str]  # other models with that very score
    beaten: list[str]  # models that it is significantly better than
    close: list[str]  # the rest


def model_names(frame: Any, prefix: str = "") -> Any:
    """`M6`, or `M6 fptc` for a classifier other than the SVM."""
    return frame[f"{prefix}scheme"] + (" " + frame[f"{prefix}classifier"]).where(
        frame[f"{prefix}classifier"] != "svm", ""
    )


def of_model(frame: Any, model: Any) -> Any:
    return frame[(frame[MODEL] == model[MODEL]).all(axis=1)]


def answer(scores: Any, comparisons: Any) -> Answer:
    honest = scores[scores["protocol"] == LEAK_FREE].assign(name=model_names)
    best = honest.loc[honest["macro_f1"].idxmax()]
    others = honest.drop(best.name)
    pairs = of_model(comparisons, best)
    beaten = set(model_names(pairs[pairs["significant"] == 1], "other_"))
    equal = list(others["name"][others["macro_f1"] == best["macro_f1"]])
    names = list(others.sort_values("macro_f1", ascending=False, kind="stable")["name"])
    return Answer(
        best,
        equal,
        [name for name in names if name in beaten],
        [name for name in names if name not in {*beaten, *equal}],
    )


def top_by_class(keyness: Any) -> Any:
    return keyness[keyness["rank"] <= _SHOWN_BY_CLASS]


def terms_shown(overall: Any, keyness: Any) -> list[tuple[str, str]]:
    """The keywords on the page, each with its class or, if it is an overall one, with none."""
    by_class = top_by_class(keyness)
    return [*(("", term) for term in overall["term"]), *zip(by_class["label"], by_class["term"], strict=True)]


def with_numbers(frame: Any, columns: list[str]) -> Any:
    """The frame with the numerals in some columns of text as numbers."""
    numbers = frame[columns].apply(pd.to_numeric, errors="coerce")
    return frame.assign(**numbers.astype(object).where(numbers.notna(), frame[columns]))


def figure_data(frames: dict[str, Any], answer: Answer | None) -> dict[str, Any]:
    """The data of each figure that these tables allow."""
    drawn = {"elbow": _elbow_curves(frames["weights"]), "keywords": _keyword_bars(frames["keyness"], frames["overall"])}
    if answer:
        drawn["scores"] = _score_points(frames["scores"], frames["repeats"])
        drawn["confusion"] = of_model(frames["confusion"], answer.best)
        if "sweep" in frames:
            drawn["sweep"] = frames["sweep"]
    return drawn


def _elbow_curves(weights: Any) -> Any:
    """Each scheme's curve, thinned to what a figure can show but with its last keyword kept."""
    curves = []
    for _, curve in weights.groupby("scheme", sort=False):
        ranks = {*np.geomspace(1, len(curve), _CURVE_POINTS).round(), curve["keyword"].sum()}
        curves.append(
            curve[curve["rank"].isin(ranks)][["scheme", "rank", "chi2" if "chi2" in curve else "mean", "keyword"]]
        )
    return pd.concat(curves[:_MOST_PANELS])


def _keyword_bars(keyness: Any, overall: Any) -> Any:
    """The top terms of each class or, with no classes, of the whole corpus."""
    if keyness.empty:
        first = overall[overall["scheme"] == overall["scheme"].iloc[0]]
        return first[["scheme", "term", "mean", "count"]]
    top = top_by_class(keyness[keyness["label"].isin(keyness["label"].unique()[:_MOST_PANELS])])
    return top[["label", "term", "g2", "count_in_class"]]


def _score_points(scores: Any, repeats: Any) -> Any:
    summary = scores[[*MODEL, "macro_f1", "macro_f1_low", "macro_f1_high"]].rename(columns={"macro_f1": "mean"})
    return repeats[[*MODEL, "repeat", "macro_f1"]].merge(summary, on=MODEL)


def confusion_grid(confusion: Any) -> Any:
    """One model's long confusion table as a square, in the same order."""
    labels = confusion["label"].unique()
    return pd.DataFrame(confusion["count"].to_numpy().reshape(len(labels), -1), labels, labels)
