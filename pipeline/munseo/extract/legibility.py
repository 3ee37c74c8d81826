"""Telling text from the junk that comes out of a font with no usable encoding."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

#: Fewer good characters than this are no more than a running head or a stamp.
ENOUGH = 10
_LETTERS_PER_SYLLABLE = 3

_NEUTRAL, _SYLLABLE, _LETTER, _BAD = range(4)


@cache
def _kinds() -> NDArray[np.uint8]:
    kinds = np.full(0x10000, _BAD, np.uint8)
    # Punctuation, symbols, Greek, jamo letters, kana and Hanja turn up in sound and in garbled text alike.
    neutral = [(0x20, 0x7E), (0xA0, 0xFF), (0x2B0, 0x3FF), (0x2000, 0x33FF), (0x4E00, 0x9FFF), (0xF900, 0xFFEF)]
    for first, last in neutral:
        kinds[first : last + 1] = _NEUTRAL
    for first, last in [(0x41, 0x5A), (0x61, 0x7A), (0xE01, 0xE5B), (0x1100, 0x11FF)]:  # Latin, Thai, decomposed Hangul
        kinds[first : last + 1] = _LETTER
    common = bytes(byte for row in range(0xB0, 0xC9) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    kinds[[ord(syllable) for syllable in common.decode("euc_kr")]] = _SYLLABLE  # the 2,350 of KS X 1001
    return kinds


def judge(codes: NDArray[np.uint32]) -> tuple[int, int]:
    """How many characters are good and how many bad, in syllables' worth."""
    counts = np.bincount(_kinds()[np.minimum(codes, 0xFFFF)], minlength=4).tolist()
    return counts[_SYLLABLE] + counts[_LETTER] // _LETTERS_PER_SYLLABLE, counts[_BAD]


def is_garbled(good: int, bad: int) -> bool:
    return bad >= ENOUGH and bad > good
