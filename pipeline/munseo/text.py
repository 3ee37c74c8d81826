"""Bytes to text, and the character clean-up that every kind of input gets."""

import re
import unicodedata
from functools import cache

from munseo.errors import Unreadable

PAGE_BREAK = "\f"

_INVISIBLE = "\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufe00-\ufe0f\ufeff"
_BLANK = "\x00-\x08\x0b\x0e-\x1f\x7f-\xa0\u2000-\u200a\u202f\u205f\u3000\u3164\ud800-\udfff\ufffe\uffff"
_PRIVATE_USE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
_LIGATURES = {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
_REPLACEMENTS = {"\r\u2028\u2029": "\n", _INVISIBLE: "", _BLANK: " ", _PRIVATE_USE: "•"} | _LIGATURES
_UNTIDY = re.compile(f"[{''.join(_REPLACEMENTS)}]")


def decode(data: bytes) -> str:
    """Read bytes as Notepad and Excel save Korean text."""
    from charset_normalizer import from_bytes

    # Word lists are too short to judge by their look, so whatever decodes is accepted.
    encodings = ["utf_8", "cp949", "utf_16", "utf_32"]
    match = from_bytes(data, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
    if match is None:
        raise Unreadable("garbled", "it is not UTF-8, UTF-16 or CP949 text; save it again as UTF-8")
    return str(match)


def tidy(text: str) -> str:
    """Compose Hangul, spell out ligatures, drop invisible characters, and show private-use symbols as bullets.

    NFC and not NFKC, which would turn the separator ㆍ into a jamo that sticks to words.
    """
    return unicodedata.normalize("NFC", _UNTIDY.sub(lambda match: _replacement(match[0]), text.replace("\r\n", "\n")))


@cache
def _replacement(character: str) -> str:
    return next(new for characters, new in _REPLACEMENTS.items() if re.match(f"[{characters}]", character))
