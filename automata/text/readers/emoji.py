"""Emoji, of which one that shows as a single square may be several characters."""

import re
import unicodedata
from itertools import count

from automata.text.notes import Notes

_STYLE = re.compile("[\ufe0e\ufe0f\u20e3]")  # variation selectors, and the key cap
_MODIFIERS = "[\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"  # accents, skins, tags
_CLUSTER = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|.(?:{_MODIFIERS}|\u200d.)+|[\u203c\u2049\u2122]"
)
_PRIVATE_USE = 0xF0000


def rewrite(text: str, notes: Notes) -> str:
    """One character for each."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _STYLE.sub("", text))
    spare = map(chr, count(_PRIVATE_USE))
    marks = dict(zip(dict.fromkeys(_CLUSTER.findall(text)[:60_000]), spare, strict=False))
    return _CLUSTER.sub(lambda cluster: marks.get(cluster[0], cluster[0]), text)
