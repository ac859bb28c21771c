"""Puzzles with a known solution, whose pieces are all different and never symmetric."""

from collections import Counter
from collections.abc import Iterable
from numbers import Integral

from automata.jit.randomness import Random
from automata.support.errors import InputError
from edgematch.edges.board import Board, Placement
from edgematch.edges.estimate import expected_solutions
from edgematch.edges.pieces import BORDER, MAX_COLOURS, Piece, kind_of, looks_of, turned
from edgematch.grid import Square, joins_of, neighbour, opposite, read_size

GENERATED_SIDES = range(3, 21)
MAX_TRIES = 20_000

Join = tuple[Square, int]


def generate(size: str, frame_colours: int | None, inner_colours: int | None, seed: int) -> Board:
    """A solved board. Its pieces are numbered and turned at random."""
    board = Board((), *read_size(size, GENERATED_SIDES))
    joins = joins_of(board.rows, board.cols)
    frame = [join for join in joins if board.is_frame_join(*join)]
    inner = [join for join in joins if not board.is_frame_join(*join)]
    if frame_colours is None:
        frame_colours = 2 + (board.rows + board.cols) // 10
    _check_colours(board, "frame", frame_colours, min(len(frame), MAX_COLOURS - 1))
    most_inner = min(len(inner), MAX_COLOURS - frame_colours)
    if inner_colours is None:
        inner_colours = _hardest(board, _spread(len(frame), frame_colours), len(inner), most_inner)
    _check_colours(board, "inner", inner_colours, most_inner)

    random = Random.seeded(seed)
    painting = _Painting(board)
    for group, first, colours in (
        (frame, 1, frame_colours),
        (inner, 1 + frame_colours, inner_colours),
    ):
        for index, join in enumerate(random.sample(group, len(group))):
            painting.paint(join, first + index % colours)
    for _ in range(MAX_TRIES):
        if not painting.flaws:
            return _cut_up(board, painting, random)
        square, side = painting.flawed_square(random), random.randrange(4)
        if not board.is_rim(square, side):
            other = random.choice(frame if board.is_frame_join(square, side) else inner)
            painting.swap_unless_worse((square, side), other)
    raise InputError(
        f"{MAX_TRIES:,} tries gave no {board.size} puzzle of different, asymmetric pieces in "
        f"{frame_colours} frame and {inner_colours} inner colours; allow more colours."
    )


def _check_colours(board: Board, group: str, colours: int, most: int) -> None:
    if not isinstance(colours, Integral) or not 1 <= colours <= most:
        raise InputError(
            f"This {board.size} puzzle can have 1 to {most} {group} colours, not {colours!r}."
        )


def _spread(joins: int, colours: int) -> list[int]:
    return [len(range(colour, joins, colours)) for colour in range(colours)]


def _hardest(board: Board, frame_joins: list[int], inner_joins: int, most: int) -> int:
    """The most inner colours that leave at least one solution to be expected."""
    inside = (board.rows - 2) * (board.cols - 2)
    for colours in range(most, 1, -1):
        if expected_solutions(frame_joins, _spread(inner_joins, colours), inside) >= 1:
            return colours
    return 1


class _Painting:
    """Colours on the joins of a board, and how many of the pieces between them are flawed."""

    def __init__(self, board: Board) -> None:
        self._kinds: dict[Square, Piece] = dict.fromkeys(board.squares, (BORDER,) * 4)
        self.pieces = dict(self._kinds)
        self._copies = Counter(self._kinds.values())
        self.flaws = len(self._kinds)

    def paint(self, join: Join, colour: int) -> None:
        for square, side in (join, (neighbour(*join), opposite(join[1]))):
            old_kind, sides = self._kinds[square], list(self.pieces[square])
            sides[side] = colour
            self.flaws -= self._is_flawed(old_kind)
            self._copies[old_kind] -= 1
            self.pieces[square] = tuple(sides)
            kind = self._kinds[square] = kind_of(tuple(sides))
            self._copies[kind] += 1
            self.flaws += self._is_flawed(kind)

    def swap_unless_worse(self, one: Join, other: Join) -> None:
        flaws = self.flaws
        colours = [self.pieces[square][side] for square, side in (one, other)]
        self._paint_all((other, one), colours)
        if self.flaws > flaws:
            self._paint_all((one, other), colours)

    def flawed_square(self, random: Random) -> Square:
        """The first at or after a random square."""
        squares = list(self._kinds)
        start = random.randrange(len(squares))
        in_turn = squares[start:] + squares[:start]
        return next(square for square in in_turn if self._is_flawed(self._kinds[square]))

    def _paint_all(self, joins: Iterable[Join], colours: list[int]) -> None:
        for join, colour in zip(joins, colours, strict=True):
            self.paint(join, colour)

    def _is_flawed(self, kind: Piece) -> bool:
        return self._copies[kind] > 1 or looks_of(kind) < 4


def _cut_up(board: Board, painting: _Painting, random: Random) -> Board:
    pieces, placed = [], {}
    for number, square in enumerate(random.sample(board.squares, len(board.squares)), 1):
        placed[square] = Placement(number, random.randrange(4))
        pieces.append(turned(painting.pieces[square], -placed[square].rotation))
    return Board(tuple(pieces), board.rows, board.cols, placed)
