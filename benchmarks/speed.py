"""From PDFs to counts, cold, beside the plain script: the ratio, each stage's time and peak memory.

usage: python benchmarks/speed.py FOLDER [kkma] [kiwi] [mecab]

Run it on an idle machine. The plain Kkma script takes about ten minutes for 2,500 pages.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from measure import measure, munseo, stage_seconds

FLAGS = {"kkma": [], "kiwi": ["--fast"], "mecab": ["--fast", "--analyzer", "mecab"]}


def compare(corpus, stack, scratch):
    ours = munseo("run", corpus, "-o", scratch / "out", "--until", "matrix", *FLAGS[stack])
    plain = measure(Path(__file__).with_name("baseline.py"), stack, corpus, scratch / "plain.csv")
    found, expected = (pd.read_csv(scratch / name)["count"].sum() for name in ("out/4-matrix/counts.csv", "plain.csv"))
    rest = munseo("run", "-o", scratch / "out")
    return {
        "times faster": plain.seconds / ours.seconds,
        "munseo, s": ours.seconds,
        "plain script, s": plain.seconds,
        "nouns, % of the script's": 100 * found / expected,
        **{f"{stage}, s": seconds for stage, seconds in stage_seconds(scratch / "out").items()},
        "munseo peak, MB": max(ours.megabytes, rest.megabytes),
        "plain script peak, MB": plain.megabytes,
    }


if __name__ == "__main__":
    if len(sys.argv) < 2 or not FLAGS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    results = {}
    for stack in sys.argv[2:] or FLAGS:
        with tempfile.TemporaryDirectory() as scratch:
            results[stack] = compare(sys.argv[1], stack, Path(scratch))
    print(pd.DataFrame(results).round(1).to_string())
