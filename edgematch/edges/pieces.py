"""Pieces, their symmetries and their colours."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import factorial, prod
from typing import NamedTuple

from edgematch.grid import SIDES

Piece = tuple[int, ...]
"""The colours of the bottom, left, top and right sides."""

BORDER = 0
MAX_PIECES = 999
MAX_COLOURS = 99


class Remapped(NamedTuple):
    """After the frame and inner colours comes the border, and then the border of corners."""

    pieces: list[Piece]
    frame_colors: range
    inner_colors: range


def turned(piece: Piece, rotation: int) -> Piece:
    """What a piece shows after this many quarter turns clockwise."""
    return piece[-rotation:] + piece[:-rotation]


def kind_of(piece: Piece) -> Piece:
    """The same for pieces that are equal up to rotation."""
    return min(turned(piece, rotation) for rotation in range(4))


def looks_of(piece: Piece) -> int:
    """How many of its rotations differ: 4, 2 or 1."""
    return 4 if piece[:2] != piece[2:] else len(set(piece))


def relabellings(pieces: Sequence[Piece]) -> int:
    """In how many ways these pieces can be swapped and turned without any change to the eye."""
    swaps = prod(map(factorial, Counter(map(kind_of, pieces)).values()))
    return swaps * prod(4 // looks_of(piece) for piece in pieces)


def colour_ranks(pieces: Iterable[Piece]) -> dict[int, int]:
    """The colours numbered without gaps. The border stays 0."""
    colours = {BORDER}.union(*pieces)
    return {colour: rank for rank, colour in enumerate(sorted(colours))}


def count_sides(pieces: Iterable[Piece]) -> tuple[Counter[int], Counter[int]]:
    """By colour: the sides that rim pieces turn to each other, and all other coloured sides."""
    frame, inner = Counter[int](), Counter[int]()
    for piece in pieces:
        for side in SIDES:
            if piece[side] != BORDER:
                is_beside_border = BORDER in (piece[side - 1], piece[side - 3])
                (frame if is_beside_border else inner)[piece[side]] += 1
    return frame, inner


def colour_groups(pieces: Iterable[Piece]) -> tuple[list[int], list[int]]:
    """The frame colours, and the rest."""
    frame, inner = count_sides(pieces)
    return sorted(frame), sorted(inner.keys() - frame.keys())


def remap_colours(pieces: Sequence[Piece]) -> Remapped:
    frame, inner = colour_groups(pieces)
    new = {colour: number for number, colour in enumerate([*frame, *inner, BORDER], 1)}
    border = new[BORDER]
    new_on_corner = new | {BORDER: border + 1}
    remapped = [
        tuple((new_on_corner if piece.count(BORDER) == 2 else new)[colour] for colour in piece)
        for piece in pieces
    ]
    return Remapped(remapped, range(1, len(frame) + 1), range(len(frame) + 1, border))
