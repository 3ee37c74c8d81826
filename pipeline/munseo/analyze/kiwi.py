"""Kiwi: the most accurate of the three on nouns, and the analyser of --fast."""

import re

from kiwipiepy import Kiwi

from munseo.analyze import Tagger

_HANGUL = re.compile("[가-힣]+")


def load(threads: int) -> Tagger:
    # These two dictionaries hold titles of several words and common typos, and are most of the loading time.
    kiwi = Kiwi(num_workers=threads, load_multi_dict=False, load_typo_dict=False)
    kiwi.tokenize("사전")  # Builds the model, before threads share it.

    def tag(texts: list[str]) -> list[list[str]]:
        return [
            [noun for token in tokens if token.tag in ("NNG", "NNP") for noun in _HANGUL.findall(token.form)]
            for tokens in kiwi.tokenize(texts)
        ]

    return tag
