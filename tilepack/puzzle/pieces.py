"""From a list such as `pentominoes,O4` or `F=11` to a kit."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache

from automata.model.kit import ANY, Kit, Motion, Piece
from automata.support.errors import InputError
from automata.support.files import read_text
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES, LETTERED_SIZES, SET_NAMES
from automata.tables.polyominoes import squares_of, whole_set
from automata.tables.shapes import NUMBERED, Squares, normalised, orientations, shapes
from tilepack.puzzle.drawings import DrawnPiece, describe_kit, read_kit

SETS = {name: size for size, name in SET_NAMES.items()}

_SIZE_BY_PREFIX = {prefix: size for size, prefix in NUMBERED.items()}
_YIELDING_TO_FILES = re.compile(r"(hept|oct|non|dec|undec|dodec)ominoes|[GKA-D]\d+|V3", re.I)
"""A file of such a name is read as a file. The other names always mean pieces."""

_COUNT = re.compile(r"(\d{1,8})(?:\s*-\s*(\d{1,8}))?")
_MOST_SEPARATORS_IN_A_PATH = 8

Item = tuple[str, str]
"""A name and its count."""


def parse_kit(
    text: str | None = None,
    one_sided: bool = False,
    fixed: bool = False,
    gaps: bool = False,
    *,
    size: int = DEFAULT_SIZE,
    files: Mapping[str, str] | None = None,
) -> Kit:
    """Without a list, the set of this `size`. `files` stand in for files on the disk."""
    if not isinstance(text, str | None):
        raise InputError(f"Pieces are listed in text such as 'F=2,L,O4', not as {text!r}.")
    files = files or {}
    items = list(_items(SET_NAMES[size] if text is None else text, files))
    motion: Motion = "slide" if fixed else "turn" if one_sided else "flip"
    drawn = {name: read_kit(name, files.get(name)) for name, _ in items if _is_drawn(name, files)}
    sets = [
        piece
        for name, count in items
        if name not in drawn and name.lower() in SETS
        for piece in _whole_set(SETS[name.lower()], *_read_count(count, name), motion)
    ]
    kit = Kit(tuple(sets), _singles(items, drawn, motion), motion, bool(gaps), text is None)
    named = kit.sets + _singles([item for item in items if item[0] not in drawn], {}, motion)
    return replace(
        kit,
        text=_written(items),
        largest_is_drawn=kit.largest > max((piece.size for piece in named), default=0),
        letters=_letters(drawn, motion),
        namesakes=tuple(
            replace(kit, text=_written(meant), singles=_singles(meant, drawn, motion))
            for meant in _smaller_namesakes(items, drawn)
        ),
        remarks=tuple(describe_kit(*each) for each in drawn.items()),
    )


def piece_files(text: str) -> dict[str, str]:
    """By name, the text of each file that a list draws pieces from."""
    return {name: read_text(name) for name, _ in _items(text, ()) if _is_drawn(name, ())}


def _whole_set(size: int, least: int, most: int, motion: Motion) -> list[Piece]:
    if size in LARGE_SIZES:
        return [Piece(each, least, most, motion) for each in squares_of(whole_set(size, motion))]
    # Shape by shape, since that is the order in which `backtrack` tries them.
    every = (way for shape in shapes(size).values() for way in orientations(shape))
    return list(dict.fromkeys(Piece.of(way, least, most, motion) for way in every))


def _singles(
    items: list[Item], drawn: Mapping[str, list[DrawnPiece]], motion: Motion
) -> tuple[Piece, ...]:
    pieces = []
    for name, count in items:
        counts = _read_count(count, name)
        if name in drawn:
            pieces += [Piece.of(each.squares, *counts, motion) for each in drawn[name]]
        elif piece := _piece_named(name):
            pieces.append(Piece.of(piece, *counts, motion))
        elif name.lower() not in SETS:
            raise InputError(
                f"{name[:80]!r} is neither a file nor a piece: name a pentomino (F), a smaller "
                "piece (O1 I2 I3 L3 I4 O4 T4 L4 J4 S4 Z4), a larger one (H1 to H35, G1 to G108, "
                "K1 to K369, A1 to A1285, and so on to D) or a set (dominoes to dodecominoes)."
            )
    return tuple(pieces)


def _letters(drawn: Mapping[str, list[DrawnPiece]], motion: Motion) -> dict[Squares, str]:
    letters: dict[Squares, str] = {}
    for squares, mark in (each for pieces in drawn.values() for each in pieces):
        for way in Piece(squares, 1, 1, motion).orientations:
            letters[way] = letters.get(way, "") + mark
    return letters


def _smaller_namesakes(items: list[Item], files: Collection[str]) -> Iterator[list[Item]]:
    """Whoever thinks of tetrominoes writes T for T4."""
    letters = {name for name, _ in items if len(name) == 1 and name not in files}
    for size in "432":
        meant = {name: name.upper() + size for name in letters if _piece_named(name + size)}
        if meant:
            yield [(meant.get(name, name), count) for name, count in items]


def _written(items: list[Item]) -> str:
    return ",".join(name if count == "1" else f"{name}={count}" for name, count in items)


def _items(text: str, files: Collection[str]) -> Iterator[Item]:
    """A plus sign serves as a comma, which a strategy's text lacks. A path may hold either."""
    ends = [*(match.start() for match in re.finditer("[,+]", text)), len(text)]
    start = 0
    while ends:
        choices = {end: _item(text[start:end], files) for end in ends[:_MOST_SEPARATORS_IN_A_PATH]}
        paths = (
            end
            for end, (name, count) in choices.items()
            if _is_file(name, files) and not re.search("[,+]", count)
        )
        last = max(paths, default=ends[0])
        yield choices[last]
        start, ends = last + 1, ends[ends.index(last) + 1 :]


def _item(text: str, files: Collection[str]) -> Item:
    name, equals, count = text.rpartition("=")
    is_name = not equals or _is_file(text.strip(), files)
    return (text.strip(), "1") if is_name else (name.strip(), count.strip())


def _is_file(name: str, files: Collection[str]) -> bool:
    return name in files or os.path.exists(name)  # noqa: PTH110 (takes any text)


def _is_drawn(name: str, files: Collection[str]) -> bool:
    if _YIELDING_TO_FILES.fullmatch(name):
        return name in files or os.path.isfile(name)  # noqa: PTH113
    return _is_file(name, files) and name.lower() not in SETS and not _piece_named(name)


def _read_count(text: str, name: str) -> tuple[int, int]:
    if text.lower() == "any":
        return 0, ANY
    count = _COUNT.fullmatch(text)
    if count is None or int(count[1]) > int(count[2] or count[1]):
        raise InputError(f"The count of {name} must be like 3, 0-1 or any, not {text!r}.")
    return int(count[1]), int(count[2] or count[1])


def _piece_named(name: str) -> Squares | None:
    name = name.upper()
    if name[1:].isdigit() and name[0] in _SIZE_BY_PREFIX:
        return shapes(_SIZE_BY_PREFIX[name[0]]).get(name)
    return _named_pieces().get(name)


@cache
def _named_pieces() -> dict[str, Squares]:
    named = {
        f"{name}{size}": each for size in LETTERED_SIZES for name, each in shapes(size).items()
    }
    for mirrored, name in ("J4", "L4"), ("Z4", "S4"):
        named[mirrored] = normalised((row, -col) for row, col in named[name])
    other_names = {"S": named["N5"], "S5": named["N5"], "V3": named["L3"]}
    return named | shapes(5) | other_names | {"O1": ((0, 0),)}
