"""Puzzles for a person, each named by its kind, its grade and a seed.

A name means the same position everywhere: the choices come from the seed, and the searches only
answer questions that have one right answer, however they go about it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from automata.automaton import Automaton
from automata.jit.randomness import Random
from automata.model.tiling import Tile, Tiling
from automata.support.checks import MAX_SEED, checked_seed
from automata.support.errors import InputError
from automata.tables.shapes import neighbours
from strategies.running.run import Run
from tilepack.budget import Budget
from tilepack.plan.finishing import count_finishes
from tilepack.plan.planning import Planner

GRADES = ("easy", "medium", "hard")
PARS = {"finish": (4, 6, 8), "untangle": (2, 4, 6)}
"""By kind and grade: the pieces to place, or the pair moves of a shortest plan."""

KINDS = tuple(PARS)

_TRIES_FOR_EACH_SOLUTION = 8


class ChallengeName(NamedTuple):
    kind: str
    grade: str
    seed: int

    @classmethod
    def parse(cls, text: str) -> ChallengeName:
        """From `KIND[:GRADE[:SEED]]`. By default it is easy, and has a new seed."""
        kind, *rest = text.strip().lower().split(":", 2)
        grade = rest[0] if rest else GRADES[0]
        if kind not in KINDS:
            raise InputError(f"A challenge is finish or untangle, not {kind[:40]!r}.")
        if grade not in GRADES:
            raise InputError(f"A challenge's grade is easy, medium or hard, not {grade[:40]!r}.")
        if len(rest) < 2:
            return cls(kind, grade, checked_seed(None))
        if not (rest[1].isdecimal() and len(rest[1]) <= len(str(MAX_SEED))):
            raise InputError(f"A challenge's seed is a whole number, not {rest[1][:40]!r}.")
        return cls(kind, grade, checked_seed(int(rest[1])))

    def __str__(self) -> str:
        return f"{self.kind}:{self.grade}:{self.seed}"


@dataclass(frozen=True)
class Challenge:
    """`finish` has frozen tiles and one solution. `untangle` is to be solved by pair moves."""

    name: ChallengeName
    start: Tiling
    par: int
    """No solution takes fewer moves."""


def make_challenge(name: ChallengeName, budget: Budget | None = None) -> Challenge:
    """Spoil solutions at random until one has the par of the grade."""
    grade = GRADES.index(name.grade)
    par, random = PARS[name.kind][grade], Random.seeded(name.seed)
    for _ in range(grade + len(GRADES) * KINDS.index(name.kind)):
        random.seed(random.randrange(MAX_SEED))  # or an easy game would give away the hard one
    spoil = _with_a_gap if name.kind == "finish" else _tangled
    starts = (
        spoil(solution, par, random, budget or Budget())
        for solution in _solutions(random)
        for _ in range(_TRIES_FOR_EACH_SOLUTION)
    )
    return Challenge(name, next(filter(None, starts)), par)


def _solutions(random: Random) -> Iterator[Tiling]:
    while True:
        run = Run("6x10", "metropolis:t=0.3", random.randrange(MAX_SEED), limit=1_000_000)
        if run.finish().outcome == "proper":
            yield run.tiling


def _with_a_gap(solution: Tiling, pieces: int, random: Random, budget: Budget) -> Tiling | None:
    """Take out touching pieces, if no others can take their places."""
    taken = [random.choice(solution.tiles)]
    while len(taken) < pieces:
        left = (tile for tile in solution.tiles if tile not in taken)
        taken.append(random.choice([tile for tile in left if _touches(tile, taken)]))
    gap = np.isin(solution.grid, [solution.grid[tile.squares[0]] for tile in taken])
    start = solution.with_loose(gap).with_frozen(~gap)
    return start if count_finishes(start, budget) == 1 else None


def _touches(tile: Tile, others: list[Tile]) -> bool:
    rim = {beside for square in tile.squares for beside in neighbours(square)}
    return any(rim.intersection(other.squares) for other in others)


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
