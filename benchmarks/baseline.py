"""The script that a researcher would write without munseo: stock libraries, one file after another.

usage: python benchmarks/baseline.py kkma|kiwi|mecab FOLDER COUNTS.csv
"""

import re
import sys
from collections import Counter
from pathlib import Path

import pandas as pd


def with_pdfminer(path):
    from pdfminer.high_level import extract_text

    return extract_text(path)


def with_pdfium(path):
    import pypdfium2

    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def tag_by_line(tagger, texts):
    for text in texts:
        yield [pair for line in text.split("\n") if line.strip() for pair in tagger.pos(line.strip())]


def with_kkma(texts):
    from konlpy.tag import Kkma

    return tag_by_line(Kkma(max_heap_size=2048), texts)


def with_mecab(texts):
    from mecab import MeCab

    return tag_by_line(MeCab(), texts)


def with_kiwi(texts):
    from kiwipiepy import Kiwi

    for tokens in Kiwi().tokenize(texts):  # on all cores
        yield [(token.form, token.tag) for token in tokens]


STACKS = {"kkma": (with_pdfminer, with_kkma), "kiwi": (with_pdfium, with_kiwi), "mecab": (with_pdfium, with_mecab)}

if __name__ == "__main__":
    read, tag = STACKS[sys.argv[1]]
    paths = sorted(Path(sys.argv[2]).rglob("*.pdf"))
    tagged = tag([re.sub("[^가-힣\n]+", " ", read(path)) for path in paths])
    cells = Counter(
        (str(path), word)
        for path, pairs in zip(paths, tagged, strict=True)
        for word, kind in pairs
        if kind in {"NNG", "NNP"} and word[1:]
    )
    pd.Series(cells, name="count").to_csv(sys.argv[3])
