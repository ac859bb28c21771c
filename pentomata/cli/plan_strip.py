"""A plan in the terminal: its tilings side by side, each with the changed pair in capitals."""

from itertools import chain, cycle, islice
from string import ascii_lowercase

from rich.text import Text

from automata.model.tiling import OUTSIDE, Tile
from automata.picture.description import Picture
from automata.picture.palette import css, ink_on
from automata.tables.shapes import Square, neighbours
from pentomata.terminal import console
from tilepack.plan.planning import Plan

_GAP = 3


def print_strip(plan: Plan) -> None:
    """A tile keeps its label until a move changes it, so that the eye finds what is new."""
    out, labels = console(), dict[Square, str]()
    new_tiles = [plan.tilings[0].tiles, *(move.after for move in plan.moves)]
    columns = []
    for picture, caption, tiles in zip(*plan.pictures(), new_tiles, strict=True):
        _label(tiles, labels)
        columns.append([Text(caption), *_rows(picture, labels, 2 if out.is_terminal else 1)])
    width = max(len(line) for column in columns for line in column) + _GAP
    across = max((out.width + _GAP) // width, 1)
    for first in range(0, len(columns), across):
        for row in zip(*columns[first : first + across], strict=True):
            out.print(*(line + " " * (width - len(line)) for line in row[:-1]), row[-1], sep="")
        out.print()


def _label(tiles: tuple[Tile, ...], labels: dict[Square, str]) -> None:
    """New tiles inherit the labels on their squares, unless a neighbour has the same."""
    inherited = [
        labels.pop(square) for tile in tiles for square in tile.squares if square in labels
    ]
    for number, tile in enumerate(tiles):
        taken = {labels.get(near) for square in tile.squares for near in neighbours(square)}
        alphabet = islice(cycle(ascii_lowercase), number % len(ascii_lowercase), None)
        label = next(each for each in chain(inherited, alphabet) if each not in taken)
        labels |= dict.fromkeys(tile.squares, label)


def _rows(picture: Picture, labels: dict[Square, str], square_width: int) -> list[Text]:
    rows = []
    for row, regions in enumerate(picture.keys.tolist()):
        rows.append(text := Text())
        for col, region in enumerate(regions):
            if region == OUTSIDE:
                text.append("#".ljust(square_width), "dim")
                continue
            style, label = picture.styles[region], labels[row, col]
            colours = f"{css(ink_on(style.colour))} on {css(style.colour)}"
            text.append((label.upper() if style.marked else label).ljust(square_width), colours)
    return rows
