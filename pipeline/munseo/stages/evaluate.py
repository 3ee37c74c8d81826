"""Stage 6: the scores. It starts again from the counts, and fits everything inside each training fold."""

import itertools
from collections import Counter
from collections.abc import Sequence

import numpy as np

from munseo.arrays import Integers
from munseo.classify import Recipe
from munseo.classify.recipes import SWEPT, recipes
from munseo.errors import MunseoError
from munseo.evaluate import LEAK_FREE, PUBLISHED, check_class_sizes, check_corpus, folds
from munseo.evaluate.folds import Split
from munseo.evaluate.results import Results, Trial
from munseo.matrix import Counts
from munseo.stages import stored
from munseo.stages.context import Context
from munseo.workers import Limits, required
from munseo.workspace.output import Output

_MOST_FITS = 1_000_000


def run(context: Context, output: Output) -> None:
    settings = context.settings
    counts = stored.counts(context)
    known = counts.classes
    check_corpus(len(counts.ids), len(known))
    if len(known) < 2:
        output.note("needs_classes", ["evaluate"])
        return
    counts = counts.rows(counts.is_test | (counts.labels != "")).in_id_order()
    labels = np.array([*known, *sorted({*counts.labels} - {*known, ""})], object)
    numbers = {label: number for number, label in enumerate(labels)}
    classes = np.array([numbers.get(label, -1) for label in counts.labels])

    splits = _splits(counts, context, output)
    protocols = [LEAK_FREE, PUBLISHED] if settings.published_protocol and not settings.test else [LEAK_FREE]
    models = itertools.product(settings.schemes, settings.classifiers, protocols)
    trials = [
        Trial(recipe, protocol) for scheme, name, protocol in models for recipe in recipes(scheme, name, vars(settings))
    ]
    if len(trials) * len(splits) > _MOST_FITS:
        raise MunseoError(
            f"That is {len(trials) * len(splits):,} fits, over the limit of {_MOST_FITS:,}. Sweep fewer values."
        )
    results = Results(
        counts.ids, labels, classes, splits, _predict(counts, classes, splits, trials, context), settings.seed
    )

    tables = {
        "predictions.csv": results.predictions(),
        "scores.csv": results.overall(),
        "repeats.csv": results.repeats(),
        "per_class.csv": results.per_class(),
        "confusion.csv": results.confusion(),
        "comparisons.csv": results.comparisons(),
        "misclassified.csv": results.misclassified(),
    }
    if PUBLISHED in protocols:
        tables["side_by_side.csv"] = results.side_by_side()
    if len(trials) > len(results.main):
        tables |= {"sweep.csv": results.sweep(), "sweep_table.csv": results.k_against_min_df(settings.min_df)}
        output.note("sweep", (name.strip("_").replace("_", "-") for name in SWEPT if len(getattr(settings, name)) > 1))
    for name, table in tables.items():
        output.table(name, next(table), table)
    output.table("design.csv", ["documents", "folds", "repeats"], [(len(classes), splits[-1].fold, splits[-1].repeat)])

    output.note("unseen_class", labels[len(known) :])
    output.note("one_class_predicted", map(str, results.predicting_one_class()))
    output.note("never_predicted", (f"{label} ({trial})" for trial, label in results.never_predicted()))
    output.note("published_protocol", protocols[1:])
    output.note("standardised", {trial.recipe.scaling for trial in trials} & {"standard"})


def _splits(counts: Counts, context: Context, output: Output) -> list[Split]:
    settings = context.settings
    if settings.test:
        if not counts.is_test.any():
            raise MunseoError(f"No document of {settings.test} could be used. 1-extract/documents.csv says why.")
        output.note("unlabelled_test", counts.ids[counts.labels == ""])
        return [Split(1, 1, np.flatnonzero(counts.is_test))]
    output.note(
        "small_class",
        (f"{label} ({size})" for label, size in sorted(Counter(counts.labels).items()) if size < settings.folds),
    )
    check_class_sizes(
        Counter(label for label, _ in set(zip(counts.labels, counts.groups, strict=True))), settings.folds
    )
    repeats = settings.repeats or folds.default_repeats(len(counts.ids))
    return folds.stratified(counts.labels, counts.groups, settings.folds, repeats, settings.seed)


def _predict(
    counts: Counts, classes: Integers, splits: list[Split], trials: Sequence[Trial], context: Context
) -> dict[Trial, list[Integers]]:
    predicted: dict[Trial, dict[int, Integers]] = {trial: {} for trial in trials}
    with context.workers() as workers:
        # Work is shared out by split, since a split's statistics serve every recipe; with few splits, by weighting too.
        tasks_wanted = 4 * workers.jobs
        groups: dict[tuple[object, ...], list[Recipe]] = {}
        for recipe, protocol in trials:
            weighting = (recipe.scheme, recipe.min_df) if len(splits) < tasks_wanted else ()
            groups.setdefault((protocol, *weighting), []).append(recipe)
        shares = [range(start, len(splits), tasks_wanted) for start in range(min(tasks_wanted, len(splits)))]
        tasks = [
            ((str(group[0]), share), (counts.matrix, classes, [splits[number] for number in share], wanted, group[0]))
            for group, wanted in groups.items()
            for share in shares
        ]
        context.listener.progress(0, len(tasks))
        for done, ((protocol, share), outcome) in enumerate(workers.map(folds.predict, tasks, Limits()), 1):
            for number, found in zip(share, required(outcome), strict=True):
                for recipe, given in found.items():
                    predicted[Trial(recipe, protocol)][number] = given
            context.listener.progress(done, len(tasks))
    return {trial: [found[number] for number in range(len(splits))] for trial, found in predicted.items()}
