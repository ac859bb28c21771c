"""Pair moves as values."""

from dataclasses import dataclass

from automata.model.tiling import Tile


@dataclass(frozen=True, slots=True)
class Move:
    """Two tiles, another cut of their squares, and by how much it lowers the duplicates."""

    before: tuple[Tile, Tile]
    after: tuple[Tile, Tile]
    gain: int = 0


@dataclass(frozen=True, slots=True)
class Pair:
    """Two touching tiles, and the moves that transform them."""

    tiles: tuple[Tile, Tile]
    moves: tuple[Move, ...]


def describe_move(move: Move) -> str:
    """As in `X+P to F+P`."""
    old, new = ("+".join(str(tile.shape) for tile in pair) for pair in (move.before, move.after))
    return f"{old} to {new}"
