"""Users' words in any script: which typeface has each character, and a picture of the words."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from unicodedata import bidirectional, category, name, normalize

import matplotlib
from matplotlib.ft2font import FT2Font
from PIL import Image, ImageDraw, ImageFont, features

from automata.support.errors import InputError

# It comes with matplotlib, so Latin, Greek and Cyrillic look the same on every computer.
_FOLDER = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
REGULAR, BOLD = str(_FOLDER / "DejaVuSans.ttf"), str(_FOLDER / "DejaVuSans-Bold.ttf")


def runs(text: str, typeface: str) -> list[tuple[str, str]]:
    """Stretches of a line, each with a typeface that has it: this one or else an installed one."""
    found: list[tuple[str, str]] = []
    for character in normalize("NFC", " ".join(text.split())):
        choices = (each for each in _typefaces(typeface) if _has(each, character))
        if (chosen := next(choices, None)) is None:
            raise InputError(
                f"No typeface on this computer has the character U+{ord(character):04X} "
                f"({name(character, 'unnamed').lower()}); install one, or write it another way."
            )
        # A space must not part words that are read from right to left.
        if found and (found[-1][1] == chosen or (character == " " and _has(found[-1][1], " "))):
            found[-1] = found[-1][0] + character, found[-1][1]
        else:
            found.append((character, chosen))
    return found


def needs_shaping(text: str) -> bool:
    """Whether the characters cannot just be set one after another, from the left."""
    return any(
        bidirectional(each) in ("R", "AL") or category(each) in ("Mn", "Mc")
        for each in normalize("NFC", text)
    )


def lettered(text: str, typeface: str, size: int, spacing: int = 0, swell: int = 0) -> Image.Image:
    """One line in white on black, twice `size` high, with its baseline at 1.4 times `size`.

    Letters that do not join are `spacing` further apart, and each stroke gains `swell` a side.
    """
    stretches = runs(text, typeface)
    if needs_shaping(text) and not features.check("raqm"):
        raise InputError(f"To set {text[:40]!r}, Pillow needs the FriBiDi library; install that.")
    if not needs_shaping(text):
        stretches = [(letter, face) for letters, face in stretches for letter in letters]
    elif next((way for way in map(bidirectional, text) if way in ("L", "R", "AL")), "L") != "L":
        stretches.reverse()
    fonts = [(letters, ImageFont.truetype(face, size)) for letters, face in stretches]
    widths = [font.getlength(letters) + spacing + 2 * swell for letters, font in fonts]
    picture = Image.new("L", (round(sum(widths)) + size // 2, 2 * size))
    left = float(swell)
    for (letters, font), width in zip(fonts, widths, strict=True):
        place = left, 1.4 * size
        ImageDraw.Draw(picture).text(place, letters, 255, font, "ls", stroke_width=swell)
        left += width
    return picture


def _typefaces(first: str) -> Iterator[str]:
    yield first
    yield from _installed()


@cache
def _installed() -> list[str]:
    from matplotlib.font_manager import findSystemFonts

    # The last resort has a box for every character.
    return sorted(each for each in findSystemFonts() if "lastresort" not in each.lower())


@cache
def _has(typeface: str, character: str) -> bool:
    try:
        font = FT2Font(typeface)
    except (OSError, RuntimeError):
        return False
    return font.scalable and font.get_char_index(ord(character)) != 0
