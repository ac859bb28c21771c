"""The XML of knoxa's Java program: a `<board>` numbers its tiles, a `<plane>` links them."""

import re
from xml.etree import ElementTree

import numpy as np

from automata.model.regions import connected_regions
from automata.support.errors import InputError
from automata.tables.shapes import Square
from automata.text.limits import check_area
from automata.text.notes import Notes
from automata.text.rulers import Row

_XML = re.compile(r"\s*+(?:<\?xml|<!|<(?:\w+:)?(?:board|plane)|<\w[^<>]*+>\s*+<)")
_LINKS = {"NORTH": (-1, 0), "SOUTH": (1, 0), "WEST": (0, -1), "EAST": (0, 1)}


def split(text: str) -> list[str] | None:
    """The text of each element that holds squares."""
    if not _XML.match(text):
        return None
    boards = _root(text).findall(".//{*}square/..")
    places = [(s.get("row"), s.get("col")) for board in boards for s in board.iterfind("{*}square")]
    if len(boards) < 2 or len(set(places)) == len(places):
        return [text]
    return [ElementTree.tostring(board, "unicode").rpartition(">")[0] + ">" for board in boards]


def read(text: str, notes: Notes) -> list[Row] | None:
    if not _XML.match(text):
        return None
    squares: dict[Square, ElementTree.Element] = {}
    for square in _root(text).iterfind(".//{*}square"):
        place = _coordinate(square, "row"), _coordinate(square, "col")
        if place in squares:
            raise InputError(f'The XML has two squares with row="{place[0]}" col="{place[1]}".')
        squares[place] = square
    rows, cols = (max((place[axis] + 1 for place in squares), default=0) for axis in (0, 1))
    check_area(rows, cols)
    tiles = {place: square.get("tile", "").strip() for place, square in squares.items()}
    if not any(tiles.values()):
        tiles = _linked(squares, rows, cols)
    marks = {place: f"tile {tile}" if tile else "." for place, tile in tiles.items()}
    return [[marks.get((row, col), " ") for col in range(cols)] for row in range(rows)]


def _root(text: str) -> ElementTree.Element:
    if "<!DOCTYPE" in text:  # entities could expand a small file without limit
        raise InputError("An XML board must not have a DOCTYPE.")
    try:
        return ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise InputError(f"The XML is not well formed: {error}.") from error


def _linked(squares: dict[Square, ElementTree.Element], rows: int, cols: int) -> dict[Square, str]:
    """The tile of each square. Each link gets a place of its own, between its two squares."""
    joined, linked = np.full((2 * rows, 2 * cols), -1, np.int8), set()
    for (row, col), square in squares.items():
        joined[2 * row, 2 * col] = 0
        for way, (down, right) in _LINKS.items():
            if square.find(f"{{*}}{way}") is not None:
                if (row + down, col + right) not in squares:
                    raise InputError(
                        f'The XML square with row="{row}" col="{col}" links {way} to no square.'
                    )
                joined[2 * row + down, 2 * col + right] = 0
                linked |= {(row, col), (row + down, col + right)}
    if not linked:
        return {place: square.get("pentomino", "").strip() for place, square in squares.items()}
    regions = connected_regions(joined)[::2, ::2]
    return {place: str(regions[place]) * (place in linked) for place in squares}


def _coordinate(square: ElementTree.Element, name: str) -> int:
    value = square.get(name, "").strip()
    if not value.isdecimal() or len(value) > 9:
        raise InputError(f"An XML square needs a {name} that counts from 0, not {value[:20]!r}.")
    return int(value)
