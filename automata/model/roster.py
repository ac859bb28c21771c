"""The pieces that a position is to hold, each with a name and a colour, for showing them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import count, groupby

import numpy as np

from automata.model.arrangement import Tile
from automata.model.kit import Kit, Piece
from automata.picture.palette import CLEAREST_COLOURS, COLOUR_COUNT, Colour, nth_colour
from automata.tables.limits import SET_NAMES
from automata.tables.orientations import NO_SHAPE, all_orientations, places
from automata.tables.shapes import Squares, orientations, shapes


class Roster:
    """Without a `kit` they are the shapes of one size, as in a proper tiling."""

    def __init__(self, size: int, kit: Kit | None) -> None:
        self.size, self.kit = size, kit
        listed = (kit or Kit.proper(size, 1)).pieces
        self.pieces = _named([each for each in listed if each.most] or listed, size)
        self.has_own_colours = len(self.pieces) <= COLOUR_COUNT
        self.colour_numbers = self._colour_numbers()
        self.names = {way: name for name, each in self.pieces.items() for way in each.orientations}
        """By orientation."""
        numbers = {name: number for number, name in enumerate(self.pieces)}
        self.single = numbers.get(self.names.pop(((0, 0),), ""), NO_SHAPE)
        """The number of the single square. It has no role: on a board it is just a loose square."""
        ways = all_orientations(size + 1)
        by_orientation = np.array([numbers.get(self.names.get(way, ""), NO_SHAPE) for way in ways])
        self.numbers = np.where(places(size + 1).present, by_orientation[:, None], NO_SHAPE).ravel()
        """By role."""
        self.lying_flat = cache(self._lying_flat)

    def colour(self, name: str | None) -> Colour:
        return nth_colour(self.colour_numbers[str(name)])

    def _lying_flat(self, name: str) -> Squares:
        ways, drawn = self.pieces[name].orientations, shapes(self.size).get(name)
        return min(ways, key=lambda squares: (squares[-1][0], squares != drawn))

    def _colour_numbers(self) -> dict[str, int]:
        """A shape keeps the colour that it has in every other picture."""
        if not self.has_own_colours:
            return {name: number % CLEAREST_COLOURS for number, name in enumerate(self.pieces)}
        usual = enumerate(list(shapes(self.size))[:COLOUR_COUNT], int(self.size == 2))
        kept = {name: number for number, name in usual if name in self.pieces}
        spare = (number for number in count() if number not in kept.values())
        return {name: kept[name] if name in kept else next(spare) for name in self.pieces}


def roster_of(size: int, kit: Kit | None = None) -> Roster:
    """Equal kits share one, and so all that is cached for it."""
    return _shared_roster(size, kit, str(kit))


@lru_cache(maxsize=32)
def _shared_roster(size: int, kit: Kit | None, _wording: str) -> Roster:
    return Roster(size, kit)


def list_of(tiles: Iterable[Tile]) -> str:
    """The list of pieces, such as `O1,trominoes,F=2`, that these tiles are a solution of."""
    items = []
    for size, group in groupby(sorted((tile.squares for tile in tiles), key=len), key=len):
        copies = Counter(sorted(Piece.of(squares, 1, 1).name for squares in group))
        if size > 1 and [*copies.values()] == [1] * len(shapes(size)):
            copies = Counter([SET_NAMES[size]])
        items += [name if count == 1 else f"{name}={count}" for name, count in copies.items()]
    return ",".join(items)


def _named(pieces: list[Piece], size: int) -> dict[str, Piece]:
    """In the order of the shapes. One of the tile size has no digit, and a fixed one a number."""
    named, seen = {}, Counter[str]()
    for piece in sorted(pieces, key=lambda x: (x.size, len(x.name.strip("'")), x.name)):
        name = piece.name.replace(str(size), "") if piece.size == size < 5 else piece.name
        seen[name] += 1
        is_one_of_several = piece.motion == "slide" and len(orientations(piece.squares)) > 1
        named[f"{name}.{seen[name]}" if is_one_of_several else name] = piece
    return named
