"""The study's tables, from the predictions of every model on every split. Each table is a header and then rows."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from munseo.arrays import Floats, Integers, Strings
from munseo.classify import Recipe
from munseo.classify.recipes import SWEPT, fields_used
from munseo.evaluate import LEAK_FREE, PUBLISHED, scores
from munseo.evaluate.folds import Split
from munseo.evaluate.scores import Scores, scores_of

Table = Iterator[Sequence[Any]]
_MODEL = ["scheme", "classifier", "protocol"]


class Trial(NamedTuple):
    recipe: Recipe
    protocol: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.recipe.scheme, self.recipe.classifier, self.protocol

    def __str__(self) -> str:
        return " ".join(self.key).removesuffix(f" {LEAK_FREE}")


def _mean_and_sd(values: Floats) -> tuple[float, float]:
    return float(values.mean()), float(values.std(ddof=1)) if len(values) > 1 else np.nan


class Results:
    """A repeat's folds are pooled and scored once; means and SDs are over repeats."""

    def __init__(
        self,
        ids: Strings,
        labels: Strings,
        classes: Integers,
        splits: Sequence[Split],
        predicted: Mapping[Trial, Sequence[Integers]],
        seed: int,
    ) -> None:
        """`classes` is -1 where there is no label. The first trial of each model is the one in the main tables."""
        self._ids, self._labels, self._classes, self._splits, self._seed = ids, labels, classes, splits, seed
        largest = [np.bincount(np.delete(classes, split.test)).argmax() for split in splits]
        self._majority = [np.full(len(split.test), label) for split, label in zip(splits, largest, strict=True)]
        self._predicted = predicted
        first: dict[tuple[str, ...], Trial] = {}
        self.main = [trial for trial in predicted if first.setdefault(trial.key, trial) is trial]
        self.scored = self.main if any((classes[split.test] >= 0).any() for split in splits) else []
        self._by_repeat = {trial: self._pooled(found) for trial, found in predicted.items()}

    def _by_split(self, predicted: Sequence[Integers]) -> Floats:
        truths = (self._classes[split.test] for split in self._splits)
        pairs = zip(truths, predicted, strict=True)
        return np.array(
            [scores.confusion(truth[truth >= 0], given[truth >= 0], len(self._labels)) for truth, given in pairs]
        )

    def _pooled(self, predicted: Sequence[Integers]) -> Floats:
        starts = np.unique([split.repeat for split in self._splits], return_index=True)[1]
        return np.add.reduceat(self._by_split(predicted), starts)

    @cached_property
    def _samples(self) -> tuple[scores.Spread, dict[Trial, Scores]]:
        if len(self._splits) > 1:
            tested = float(np.mean([len(split.test) for split in self._splits]))
            spread = scores.corrected(len(self._splits), tested / (len(self._ids) - tested))
            return spread, {trial: scores_of(self._by_split(self._predicted[trial])) for trial in self.scored}
        truth = self._classes[self._splits[0].test]
        given = [self._predicted[trial][0][truth >= 0] for trial in self.scored]
        resampled = scores.resampled(truth[truth >= 0], given, len(self._labels), self._seed)
        return scores.BOOTSTRAP, dict(zip(self.scored, resampled, strict=True))

    def predictions(self) -> Table:
        yield "scheme", "classifier", "repeat", "fold", "id", "label", "predicted", "protocol"
        labels = np.append(self._labels, "")
        for trial in self.main:
            scheme, classifier, protocol = trial.key
            for split, given in zip(self._splits, self._predicted[trial], strict=True):
                for cells in zip(self._ids[split.test], labels[self._classes[split.test]], labels[given], strict=True):
                    yield scheme, classifier, split.repeat, split.fold, *cells, protocol

    def overall(self) -> Table:
        measures = ["macro_f1", "micro_f1", "macro_precision", "macro_recall"]
        yield [
            *_MODEL,
            *(name + suffix for name in measures for suffix in ("", "_sd")),
            *(name + suffix for name in measures[:2] for suffix in ("_low", "_high")),
            *(f"baseline_{name}" for name in measures[:2]),
        ]
        baseline = scores_of(self._pooled(self._majority))
        for trial in self.scored:
            spread, samples = self._samples
            found = scores_of(self._by_repeat[trial])
            row: list[Any] = [*trial.key, *(value for name in measures for value in _mean_and_sd(getattr(found, name)))]
            for name in measures[:2]:
                score, documents = float(getattr(found, name).mean()), int(self._by_repeat[trial][0].sum())
                row += spread.interval(score, getattr(samples[trial], name), documents)
            yield [*row, float(baseline.macro_f1.mean()), float(baseline.micro_f1.mean())]

    def repeats(self) -> Table:
        yield [*_MODEL, "repeat", "macro_f1", "micro_f1"]
        for trial in self.scored:
            found = scores_of(self._by_repeat[trial])
            for repeat, pair in enumerate(zip(found.macro_f1.tolist(), found.micro_f1.tolist(), strict=True), 1):
                yield [*trial.key, repeat, *pair]

    def side_by_side(self) -> Table:
        """The paper's tables, with the leak-free figure beside each published-protocol one."""
        yield "scheme", "classifier", "label", "measure", "published", "published_sd", "leak_free", "leak_free_sd"
        for trial in (trial for trial in self.scored if trial.protocol == PUBLISHED):
            both = [scores_of(self._by_repeat[one]) for one in (trial, Trial(trial.recipe, LEAK_FREE))]
            for measure, pair in zip(Scores._fields, zip(*both, strict=True), strict=True):
                for number, label in enumerate(self._labels if pair[0].ndim == 2 else [""]):
                    figures = (
                        value for found in pair for value in _mean_and_sd(found.reshape(len(found), -1)[:, number])
                    )
                    yield [*trial.key[:2], label, measure, *figures]

    def per_class(self) -> Table:
        yield [*_MODEL, "label", "documents", *(name + suffix for name in Scores._fields[:3] for suffix in ("", "_sd"))]
        for trial in self.scored:
            tables = self._by_repeat[trial]
            found = scores_of(tables)
            for number in np.flatnonzero(tables.sum(axis=(0, 1)) + tables.sum(axis=(0, 2))):
                measures = (value for values in found[:3] for value in _mean_and_sd(values[:, number]))
                yield [*trial.key, self._labels[number], int(tables[0, number].sum()), *measures]

    def confusion(self) -> Table:
        """Counts are summed over repeats."""
        yield [*_MODEL, "label", "predicted", "count"]
        for trial in self.scored:
            for (true, given), count in np.ndenumerate(self._by_repeat[trial].sum(axis=0)):
                yield [*trial.key, self._labels[true], self._labels[given], int(count)]

    def comparisons(self) -> Table:
        """Differences in macro-F1 between all pairs of models under one protocol, the better one first."""
        yield (
            "scheme",
            "classifier",
            "other_scheme",
            "other_classifier",
            "protocol",
            "difference",
            "t",
            "p",
            "p_holm",
            "significant",
        )
        means = {trial: float(scores_of(self._by_repeat[trial]).macro_f1.mean()) for trial in self.scored}
        for protocol in dict.fromkeys(trial.protocol for trial in self.scored):
            spread, samples = self._samples
            ranked = sorted(
                (trial for trial in self.scored if trial.protocol == protocol), key=lambda trial: -means[trial]
            )
            rows = []
            for one, other in itertools.combinations(ranked, 2):
                sample = samples[one].macro_f1 - samples[other].macro_f1
                difference = float(sample.mean()) if len(self._splits) > 1 else means[one] - means[other]
                rows.append(
                    [*one.key[:2], *other.key[:2], protocol, difference, *map(float, spread.test(difference, sample))]
                )
            for row, adjusted in zip(rows, scores.holm(np.array([row[-1] for row in rows])).tolist(), strict=True):
                yield [*row, adjusted, int(adjusted < 0.05)]

    def misclassified(self) -> Table:
        """Documents by how often the leak-free models got them wrong."""
        yield "id", "label", "wrong", "predictions", "mostly_taken_for"
        given = np.zeros((len(self._ids), len(self._labels)), int)
        for trial in (trial for trial in self.scored if trial.protocol == LEAK_FREE):
            for split, found in zip(self._splits, self._predicted[trial], strict=True):
                given[split.test, found] += 1
        totals = given.sum(axis=1)
        given[np.arange(len(given)), self._classes] = 0
        wrong = given.sum(axis=1) * (self._classes >= 0)
        for row in np.argsort(-wrong, kind="stable")[: np.count_nonzero(wrong)]:
            yield (
                self._ids[row],
                self._labels[self._classes[row]],
                int(wrong[row]),
                int(totals[row]),
                self._labels[given[row].argmax()],
            )

    def sweep(self) -> Table:
        """A row for each cell. A setting that makes no difference to a model is left blank."""
        yield [*_MODEL, *(name.strip("_") for name in SWEPT), "macro_f1", "macro_f1_sd", "micro_f1", "micro_f1_sd"]
        for trial, tables in self._by_repeat.items() if self.scored else ():
            found = scores_of(tables)
            yield [
                *trial.key,
                *_swept(trial.recipe).values(),
                *_mean_and_sd(found.macro_f1),
                *_mean_and_sd(found.micro_f1),
            ]

    def k_against_min_df(self, cut_offs: Sequence[int]) -> Table:
        """The sweep as the thesis lays it out, with the other settings at their first values."""
        yield [*_MODEL, "measure", "k", *(f"min_df_{cut_off}" for cut_off in cut_offs)]
        for main, measure in itertools.product(self.scored, ("macro_f1", "micro_f1")):
            rows: dict[Any, list[float]] = {}
            for trial, tables in self._by_repeat.items():
                if trial.key == main.key and all(
                    getattr(trial.recipe, name) == getattr(main.recipe, name) for name in {*SWEPT} - {"k", "min_df"}
                ):
                    rows.setdefault(_swept(trial.recipe)["k"], []).append(
                        float(getattr(scores_of(tables), measure).mean())
                    )
            yield from ([*main.key, measure, k, *cells] for k, cells in rows.items())

    def predicting_one_class(self) -> list[Trial]:
        def collapsed(tables: Floats) -> bool:
            return bool(np.count_nonzero(tables.sum(axis=(0, 1))) == 1 < np.count_nonzero(tables.sum(axis=(0, 2))))

        return [trial for trial in self.scored if collapsed(self._by_repeat[trial])]

    def never_predicted(self) -> list[tuple[Trial, str]]:
        return [
            (trial, label)
            for trial in self.scored
            for tables in [self._by_repeat[trial]]
            for label in self._labels[((tables.sum(axis=1) == 0) & (tables.sum(axis=2) > 0)).any(axis=0)]
        ]


def _swept(recipe: Recipe) -> dict[str, Any]:
    used = fields_used(recipe.scheme, recipe.classifier, recipe.nearest_voters)
    return {name: getattr(recipe, name) if name in used else "" for name in SWEPT}
