"""Lays out a board, its loose pieces and a path for the compiled search, and reads the result."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from automata.jit.randomness import Random
from automata.jit.records import Array, Records, column, raw_bytes
from edgematch.edges.backtracking import (
    ANY_COLOUR,
    EMPTY_LIST,
    END,
    Fit,
    Progress,
    Step,
    Tree,
    explore,
)
from edgematch.edges.board import Board, Placement, square_name
from edgematch.edges.pieces import BORDER, colour_ranks, kind_of, looks_of, turned
from edgematch.grid import SIDES, Square, neighbour, opposite

PORTION = 100_000
"""Placements that take some milliseconds."""

_Table = tuple[tuple[bool, ...], tuple[int, ...]]
"""Which sides lie on the rim, and the sides whose colours select a list."""


def obstacle(board: Board, allowance: int) -> str | None:
    """Why the pieces that lie on the board rule out a solution with this many mismatches."""
    if misplaced := board.misplaced():
        return f"the border of the piece on {square_name(misplaced[0])} does not follow the rim"
    mismatched = board.mismatched_joins()
    for count, (square, side) in enumerate(mismatched, 1):
        if count > allowance or board.is_frame_join(square, side):
            names = square_name(square), square_name(neighbour(square, side))
            return f"the pieces on {' and '.join(names)} do not match"
    return None


class Backtracker:
    """A depth-first search over the empty squares of a board that has no `obstacle`.

    With `merge_equal`, equal pieces are one kind, and rotations that look alike are one fit. Fits
    with more sides in the `favoured` colours are tried first.
    """

    def __init__(
        self,
        board: Board,
        path: Sequence[Square],
        *,
        merge_equal: bool = True,
        favoured: Collection[int] = (),
        most_per_piece: int = 4,
    ) -> None:
        self._board = board
        self._path = [square for square in path if square not in board.placed]
        self._ranks = colour_ranks(board.pieces)
        self._given_mismatches = board.score().mismatches
        kinds = defaultdict(list)
        for number, piece in zip(board.loose(), board.loose_pieces(), strict=True):
            kinds[kind_of(piece) if merge_equal else (number,)].append(number)
        self._numbers = [[END], *kinds.values()]  # by kind
        self._list_fits(merge_equal, favoured)

        steps = Step.zeros(len(self._path) + 1)
        shown = np.zeros(len(path) + 1, "<u4")  # the last stays ANY_COLOUR
        sides = shown.view(np.uint8)
        lists, slots = self._lay_out_lists(self._plan_steps(steps, sides))
        stock = np.zeros(len(self._numbers), np.uint16)
        self._tree = Tree(
            steps, Fit.zeros(slots), lists, stock, shown, sides, len(self._ranks), most_per_piece
        )
        self.progress = Progress.new()
        self.allow([0] * len(path))

    @property
    def is_full(self) -> bool:
        return bool(self.progress.depth == len(self._path))

    @property
    def nodes(self) -> int:
        return int(self.progress.nodes)

    def allow(self, allowances: ArrayLike) -> None:
        """Set the most mismatches at each depth, ahead of a restart."""
        self._set("allowance", np.maximum(np.asarray(allowances), self._given_mismatches))

    def require(self, quotas: ArrayLike) -> None:
        """Set the fewest favoured sides at each depth, ahead of a restart."""
        self._set("quota", np.asarray(quotas))

    def restart(self, random: Random | None = None) -> None:
        """Go back to the first square, and shuffle the fits. The count of nodes goes on."""
        tree, steps = self._tree, self._tree.steps
        order = list(range(len(self._fits)))
        if random:
            random.shuffle(order)
        fits = self._listed_fits
        ranked = np.lexsort((np.array(order)[fits], ~self._favoured[fits], self._listed_keys))
        raw_bytes(tree.fits).view(np.uint64)[self._slots] = self._fits[fits[ranked]]
        tree.stock[:] = [len(numbers) for numbers in self._numbers]
        column(steps, "waived")[:] = 0
        column(steps, "mismatches")[:] = self._given_mismatches
        is_plain = (
            column(steps, "neighbours").max() <= 2
            and column(steps, "allowance").max() <= self._given_mismatches
            and not column(steps, "quota").any()
        )
        first, second = map(int, tree.sides[steps[0].sources[:2]])
        start = tree.lists[int(steps[0].table) + first * tree.colours + second]
        self.progress = Progress.new(next_fit=start, nodes=self.nodes, is_plain=is_plain)

    def explore(self, placements: int = PORTION, *, stop_at_solution: bool = True) -> None:
        explore(self._tree, self.progress, placements, stop_at_solution)

    def position(self) -> Board:
        """The board as far as it is filled now."""
        placed = dict(self._board.placed)
        unused = [iter(numbers) for numbers in self._numbers]
        chosen = column(self._tree.steps, "chosen")[: self.progress.depth]
        kinds, rotations = (column(self._tree.fits, name)[chosen] for name in ("kind", "rotation"))
        for square, kind, rotation in zip(self._path, kinds, rotations.tolist(), strict=False):
            model = Placement(self._numbers[kind][0], rotation)
            number, look = next(unused[kind]), self._board.shown(model)
            copies = map(Placement(number, rotation).turned, range(4))
            placed[square] = next(copy for copy in copies if self._board.shown(copy) == look)
        return self._board.with_placed(placed)

    def _set(self, field: str, by_depth: Array) -> None:
        column(self._tree.steps, field)[:-1] = by_depth[len(self._board.placed) :]

    def _list_fits(self, merge_equal: bool, favoured: Collection[int]) -> None:
        pieces = [self._board.pieces[numbers[0] - 1] for numbers in self._numbers[1:]]
        turnings = [
            (kind, rotation, turned(piece, rotation))
            for kind, piece in enumerate(pieces, 1)
            for rotation in range(looks_of(piece) if merge_equal else 4)
        ]
        colours = [[self._ranks[colour] for colour in look] for _, _, look in turnings]
        self._colours = np.array(colours, np.uint8)
        fits = Fit.zeros(len(turnings))
        column(fits, "kind")[:], column(fits, "rotation")[:], looks = zip(*turnings, strict=True)
        column(fits, "colours")[:] = self._colours.view("<u4")[:, 0]
        self._favoured = np.isin(looks, list(favoured)).sum(axis=1)
        column(fits, "favoured")[:] = self._favoured
        self._fits = raw_bytes(fits).view(np.uint64)

    def _plan_steps(self, steps: Records[Step], sides: Array) -> list[_Table]:
        """Tell each step its neighbours and its table. Table 0, of the full board, is empty."""
        board, tables = self._board, dict[_Table, int]()
        depths = {square: depth for depth, square in enumerate([*self._path, *board.placed])}
        for square, placement in board.placed.items():
            colours = [self._ranks[colour] for colour in board.shown(placement)]
            sides.reshape(-1, 4)[depths[square]] = colours
        filled, rows = set(board.placed), []
        for square in self._path:
            facing = [side for side in SIDES if neighbour(square, side) in filled]
            sources = [4 * depths[neighbour(square, side)] + opposite(side) for side in facing]
            inner = [not board.is_frame_join(square, side) for side in facing]
            table = tables.setdefault((board.rim_of(square), tuple(facing[:2])), len(tables) + 1)
            rows.append(
                (
                    table * len(self._ranks) ** 2,
                    (sources + [len(sides) - 1] * 4)[:4],
                    (facing + [0] * 4)[:4],
                    len(facing),
                    sum(is_inner << index for index, is_inner in enumerate(inner)),
                )
            )
            filled.add(square)
        fields = "table", "sources", "facing", "neighbours", "may_mismatch"
        for field, values in zip(fields, zip(*rows, strict=True), strict=True):
            column(steps, field)[:-1] = values
        return list(tables)

    def _lay_out_lists(self, tables: list[_Table]) -> tuple[Array, int]:
        """Give each fit a slot in every list that it belongs to, with an `END` after each list."""
        colours, keys, fits = len(self._ranks), [], []
        for table, (rim, facing) in enumerate(tables, 1):
            suited = np.flatnonzero(((self._colours == BORDER) == rim).all(axis=1))
            anything = np.full(len(suited), ANY_COLOUR)
            choices = [[anything], [anything]]
            for choice, side in zip(choices, facing, strict=False):
                choice.append(self._colours[suited, side].astype(int))
            for first in choices[0]:
                for second in choices[1]:
                    keys.append((table * colours + first) * colours + second)
                    fits.append(suited)
        self._listed_keys, self._listed_fits = np.concatenate(keys), np.concatenate(fits)
        used_keys, lengths = np.unique(self._listed_keys, return_counts=True)
        lists = np.full((len(tables) + 1) * colours**2, EMPTY_LIST, np.uint32)
        lists[used_keys] = np.cumsum(lengths + 1) - lengths
        ends_before = np.repeat(np.arange(1, len(lengths) + 1), lengths)
        self._slots = np.arange(len(ends_before)) + ends_before
        return lists, len(self._slots) + len(lengths) + 3  # the search reads two past an `END`


def compile_search() -> None:
    """Get the kernel ready, by a search that ends at once."""
    board = Board(((BORDER,) * 4,) * 4, 2, 2)
    backtracker = Backtracker(board, board.squares)
    backtracker.restart()
    backtracker.explore()
