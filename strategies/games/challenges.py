"""Puzzles for a person, each named by its kind, its grade and a seed.

On the usual board a name means the same position everywhere: the choices come from the seed, and
the searches only answer questions that have one right answer, however they go about it. On any
other board the solver supplies the solutions to spoil, so a name holds for one version.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.automaton import Automaton
from automata.jit.randomness import Random
from automata.model.kit import Kit, Piece, copies_on, merged
from automata.model.roster import list_of
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.checks import MAX_SEED, checked_seed
from automata.support.errors import InputError
from automata.tables.shapes import neighbours
from automata.text.reading import read_board
from strategies.running.run import Run
from tilepack.budget import Budget
from tilepack.finishing import finishes
from tilepack.plan.planning import Planner

GRADES = ("easy", "medium", "hard")
PARS = {
    "finish": dict(zip(GRADES, (4, 6, 8), strict=True)),
    "untangle": dict(zip(GRADES, (2, 4, 6), strict=True)),
    "small": {str(pieces): pieces for pieces in range(3, 7)},
}
"""By kind and grade: the pieces to place, or the pair moves of a shortest plan."""

KINDS = tuple(PARS)

_TRIES_FOR_EACH_SOLUTION = 8
_SOLUTIONS_TO_TRY, _SOLUTIONS_TO_LIST = 40, 400
_FEW_PIECES = 12
"""Up to so many, solutions are quickly listed, and plans quickly proved shortest."""


class ChallengeName(NamedTuple):
    kind: str
    grade: str
    seed: int

    @classmethod
    def parse(cls, text: str) -> ChallengeName:
        """From `KIND[:GRADE[:SEED]]`. By default it is the easiest, and has a new seed."""
        kind, *rest = text.strip().lower().split(":", 2)
        if kind not in KINDS:
            raise InputError(f"A challenge is {_either(KINDS)}, not {kind[:40]!r}.")
        grade = rest[0] if rest else next(iter(PARS[kind]))
        if grade not in PARS[kind]:
            raise InputError(f"The grade of {kind} is {_either(PARS[kind])}, not {grade[:40]!r}.")
        if len(rest) < 2:
            return cls(kind, grade, checked_seed(None))
        if not (rest[1].isdecimal() and len(rest[1]) <= len(str(MAX_SEED))):
            raise InputError(f"A challenge's seed is a whole number, not {rest[1][:40]!r}.")
        return cls(kind, grade, checked_seed(int(rest[1])))

    def __str__(self) -> str:
        return f"{self.kind}:{self.grade}:{self.seed}"


@dataclass(frozen=True)
class Challenge:
    """`finish` has a gap to fill, and `small` a little board. `untangle` is for pair moves."""

    name: ChallengeName
    start: Tiling
    par: int
    """No solution takes fewer moves."""
    kit: Kit
    """It includes the pieces of the start."""
    solution: Tiling
    is_unique: bool = False
    """Whether it is known that the pieces fit in no other way."""


def make_challenge(
    name: ChallengeName,
    budget: Budget | None = None,
    board: Tiling | None = None,
    kit: Kit | None = None,
) -> Challenge:
    """Spoil solutions at random until one has the par of the grade.

    Only the board's outline counts. By default it is 6x10, and the kit asks for a proper tiling.
    """
    board, budget = board or read_board(None), budget or Budget()
    board = board.with_loose(board.grid != OUTSIDE)
    if board.wrap != "none":
        raise InputError(f"A challenge needs a flat board, not a {board.wrap}.")
    kit = kit or Kit.proper(board.size, board.squares // board.size)
    kit.check(board)
    kit, is_proper = kit.on(board), kit.asks_for_proper(board)
    if name.kind == "untangle" and not is_proper:
        raise InputError("Untangle is for a whole set of one size, whose pieces may be flipped.")
    par, random = PARS[name.kind][name.grade], Random.seeded(name.seed)
    for _ in range(list(PARS[name.kind]).index(name.grade) + len(GRADES) * KINDS.index(name.kind)):
        random.seed(random.randrange(MAX_SEED))  # or an easy game would give away the hard one
    is_usual = is_proper and board == read_board(None)
    found = (
        _walked_solutions(random) if is_usual else _searched_solutions(board, kit, random, budget)
    )
    tries = (solution for solution in found for _ in range(_TRIES_FOR_EACH_SOLUTION))
    if name.kind == "small":
        return _small(name, tries, par, kit, random)
    if name.kind == "finish":
        return _with_a_gap(name, tries, par, kit, random, budget)
    for solution in tries:
        if start := _tangled(_with_few_thawed(solution, random), par, random, budget):
            return Challenge(name, start, par, kit, solution)
    raise InputError(f"No tangle of {par} moves was found on this board. Try an easier grade.")


def _either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}"


def _walked_solutions(random: Random) -> Iterator[Tiling]:
    while True:
        run = Run("6x10", "metropolis:t=0.3", random.randrange(MAX_SEED), limit=1_000_000)
        if run.finish().outcome == "proper":
            yield run.tiling


def _searched_solutions(
    board: Tiling, kit: Kit, random: Random, budget: Budget
) -> Iterator[Tiling]:
    is_few = board.squares <= _FEW_PIECES * kit.largest
    found = list(finishes(board, kit, budget, _SOLUTIONS_TO_LIST if is_few else 1))
    if not found:
        raise InputError("This board has no solution with these pieces.")
    return (random.choice(found) for _ in range(_SOLUTIONS_TO_TRY))


def _with_a_gap(
    name: ChallengeName, tries: Iterable[Tiling], par: int, kit: Kit, random: Random, budget: Budget
) -> Challenge:
    """Take out touching pieces, until no others can take their places or the tries run out."""
    for solution in tries:
        taken = _touching_pieces(solution, par, random)
        gap = _mask(solution, taken)
        start = solution.with_loose(gap).with_frozen(~gap)
        exact = _with_counts_of(solution, kit)
        if is_unique := len(list(finishes(start, exact, budget, 2))) == 1:
            break
    return Challenge(name, start, len(taken), exact, solution, is_unique)


def _with_counts_of(solution: Tiling, kit: Kit) -> Kit:
    """The player gets the pieces that were taken out, and none that the kit leaves optional."""
    copies = zip(kit.pieces, copies_on(solution, kit.pieces), strict=True)
    exact = (replace(each, least=n, most=n) if each.size > 1 else each for each, n in copies)
    return replace(kit, singles=tuple(exact))


def _small(
    name: ChallengeName, tries: Iterable[Tiling], par: int, kit: Kit, random: Random
) -> Challenge:
    """A group of touching pieces as a board of its own. A short outline gives the least away."""
    tries = islice(tries, _SOLUTIONS_TO_TRY * _TRIES_FOR_EACH_SOLUTION)
    groups = ((each, _touching_pieces(each, par, random)) for each in tries)
    solution, taken = min(groups, key=lambda group: _outline_length(group[1]))
    if len(taken) < par:
        raise InputError(f"This board holds only {len(taken)} pieces, so choose a smaller game.")
    inside = _mask(solution, taken)
    rows, cols = np.nonzero(inside)
    box = slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)
    pieces = merged(Piece.of(tile.squares, 1, 1, kit.motion) for tile in taken)
    own = Kit((), tuple(pieces), kit.motion, is_settled=True, text=list_of(taken))
    solved = Tiling(np.where(inside, solution.grid, OUTSIDE)[box], solution.size)
    return Challenge(name, Tiling.empty(inside[box], solution.size), par, own, solved)


def _touching_pieces(solution: Tiling, count: int, random: Random) -> list[Tile]:
    """They lie apart only if the board does."""
    left = [tile for tile in solution.tiles if len(tile.squares) > 1]
    if not left:
        raise InputError("A challenge needs a kit that requires pieces of two squares or more.")
    taken: list[Tile] = []
    while left and len(taken) < count:
        rim = {each for tile in taken for square in tile.squares for each in neighbours(square)}
        taken.append(random.choice([each for each in left if rim & {*each.squares}] or left))
        left.remove(taken[-1])
    return taken


def _outline_length(tiles: list[Tile]) -> int:
    squares = {square for tile in tiles for square in tile.squares}
    return sum(beside not in squares for square in squares for beside in neighbours(square))


def _mask(solution: Tiling, tiles: list[Tile]) -> NDArray[np.bool_]:
    return np.isin(solution.grid, [solution.grid[tile.squares[0]] for tile in tiles])


def _with_few_thawed(solution: Tiling, random: Random) -> Tiling:
    if solution.full_tiles <= _FEW_PIECES:
        return solution
    return solution.with_frozen(~_mask(solution, _touching_pieces(solution, _FEW_PIECES, random)))


def _tangled(solution: Tiling, par: int, random: Random, budget: Budget) -> Tiling | None:
    """Walk away from a solution, if no shorter way leads back to it or to any other.

    No move brings back a tile, and each of the first three adds a duplicate. So the last moves of
    a solution are ones that a player can spot, and the first of a long one need some foresight.
    """
    board, seen = Automaton(solution, 0), set(solution.tiles)
    for made in range(par):
        fresh = (move for move in board.moves() if seen.isdisjoint(move.after))
        moves = [move for move in fresh if move.gain <= (-1 if made < 3 else 0)]
        if not moves:
            return None
        move = random.choice(sorted(moves, key=lambda move: sorted(move.after)))
        board.transform(move)
        seen.update(move.after)
    plan = Planner(board.tiling, None, "any").search(budget)
    budget.spend()  # a search that was cut short must not count as an answer
    return board.tiling if len(plan.moves) == par else None
