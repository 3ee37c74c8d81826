"""Time every feature on one labelled corpus, through the command line and through Python.

usage: python benchmarks/features.py INPUT [munseo flags]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from measure import measure, munseo, stage_seconds
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

import munseo as api
from munseo.classify import CLASSIFIERS
from munseo.weighting.schemes import GLOBAL


def show(name, seconds, megabytes=None):
    print(f"{name:<44}{seconds:>9.3f} s" + (f"{megabytes:>8.0f} MB" if megabytes else ""), flush=True)


def best_of_three(function, *arguments):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        function(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def command_line(source, flags, out, model):
    show("run, cold", *munseo("run", source, "-o", out, *flags))
    for stage, seconds in stage_seconds(out).items():
        show(f"  {stage}", seconds)
    term = pd.read_csv(out / "4-matrix/vocabulary.csv").nlargest(20, "count")["term"].iloc[-1]
    commands = {
        "run, nothing to do": ["run", "-o", out],
        "--help": ["--help"],
        "status": ["status", "-o", out],
        "kwic": ["kwic", term, "-o", out],
        "train": ["train", "-o", out, "--model", model],
        "predict, the whole input": ["predict", source, "--model", model],
    }
    for name, command in commands.items():
        show(name, munseo(*command).seconds)
    one = ["evaluate", "-o", out, "--schemes", "M1", "--keywords", "all", "--repeats", 1]
    for classifier in CLASSIFIERS:
        show(f"evaluate, M1 with {classifier}", munseo(*one, "--classifiers", classifier).seconds)
    show(
        "evaluate, 40-cell fptc sweep",
        munseo(*one, "--classifiers", "fptc", "--k", "5,10,...,50", "--min-df", "1,2,3,5").seconds,
    )
    show("Python: import munseo", measure("-c", "import munseo").seconds)
    show("Python: kwic", best_of_three(api.kwic, term, out))


def estimators(out):
    show("Python: counts, nothing to do", best_of_three(api.counts, None, out))
    counts = api.counts(None, out)
    test = counts.is_test if counts.is_test.any() else np.arange(len(counts.ids)) % 3 == 0
    train, labels = counts.matrix[~test], counts.labels[~test].astype(str)
    show("scikit-learn's TfidfTransformer", best_of_three(TfidfTransformer().fit_transform, train))
    for name in GLOBAL:
        show(f"TermWeights, sqrt-{name}", best_of_three(api.TermWeights(f"sqrt-{name}").fit_transform, train, labels))
    weighted = normalize(api.TermWeights("M1").fit(train).transform(counts.matrix))
    theirs = KNeighborsClassifier(min(20, len(labels)), metric="cosine", algorithm="brute"), LinearSVC()
    for model in (*theirs, api.FPTC(), api.TCFP(), api.AutoSVM()):
        show(f"{type(model).__name__}, fit", best_of_three(model.fit, weighted[~test], labels))
        show(f"{type(model).__name__}, predict", best_of_three(model.predict, weighted[test]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        command_line(sys.argv[1], sys.argv[2:], Path(scratch, "out"), Path(scratch, "model"))
        estimators(Path(scratch, "out"))
