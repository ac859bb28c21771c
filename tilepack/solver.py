"""Every way to place given pieces on a board's loose squares, listed or counted."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from numbers import Integral
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.kit import Kit
from automata.support.checks import checked_seed
from automata.support.cores import available_cores
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.support.words import all_digits
from automata.tables.shapes import Squares
from automata.text.reading import Board
from tilepack.budget import Budget, OutOfBudget, OutOfRoom
from tilepack.count.sweep import count_by_sweep, sweep
from tilepack.lay.forms import can_be_laid
from tilepack.lay.laying import Layer
from tilepack.lay.patching import Patcher
from tilepack.lay.repeating import repeating
from tilepack.puzzle.numbering import Puzzle, why_unsearchable
from tilepack.puzzle.obstacles import find_obstacle
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.position import Position
from tilepack.puzzle.symmetry import Symmetry, symmetries
from tilepack.race import SECOND, Method, race
from tilepack.search.checkpoint import Checkpoint
from tilepack.search.endgame import may_have_endgame
from tilepack.search.tasks import Tasks

_WORK_BEFORE_REORDERING = SECOND // 4
_HEAD_START = SECOND // 64  # easy puzzles need no other method, and so compile none
_WORK_BEFORE_DOUBTING = SECOND // 2
_WORK_PER_ARRIVAL = 16
_LENGTH_OF_RACE = 16 * SECOND
_SHARE_OF_LAYING = 4

SMALLEST_UNCOUNTABLE = 7
_MOST_COUNTABLE_SHAPES = 35


class _Totals(NamedTuple):
    solutions: int
    unique: int | None
    """Up to the symmetries of the puzzle. None if the time or the memory did not suffice."""


class Count(_Totals):
    complete = True
    """False if the search was stopped, so that `solutions` is only how many it had found."""
    obstacle: str | None = None
    """Why there is no solution, if that needed no search."""

    @all_digits()
    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (")" if self.complete else ", complete=False)")


class Solver:
    """When the budget runs out, a search ends with what it has and sets `stopped`."""

    def __init__(
        self,
        board: Board,
        kit: Kit,
        *,
        size: int | None = None,
        squares: str | None = None,
        letters: bool = False,
        jobs: int | None = None,
        resume: StrPath | None = None,
        budget: Budget | None = None,
        seed: int | None = None,
    ) -> None:
        if jobs is not None and (not isinstance(jobs, Integral) or jobs < 1):
            raise InputError(f"The number of jobs must be 1 or more, not {jobs!r}.")
        self.position = Position(board, kit, kit.check, size, squares, letters)
        self.kit, self.pieces, self.gaps = kit, kit.left_for(self.position.given), kit.gaps
        self.budget, self.jobs, self.resume = budget or Budget(), jobs or available_cores(), resume
        self.seed = None if seed is None else checked_seed(seed)
        self.stopped = False
        self._layer: Layer | None = None
        self.share_done = 0.0
        """Of the search, roughly."""

    @cached_property
    def obstacle(self) -> str | None:
        """Why there is no solution, if that needs no search."""
        return find_obstacle(self.position.free, self.pieces, self.gaps)

    @cached_property
    def unsearchable(self) -> str | None:
        """Why there can be no exact search. Its rivals may still find one solution."""
        return why_unsearchable(self.position.board, self.pieces)

    @cached_property
    def is_vast(self) -> bool:
        """Whether so many large shapes are to be placed that only laying them has any hope."""
        large = sum(each.least > 0 and each.size >= SMALLEST_UNCOUNTABLE for each in self.pieces)
        return large > _MOST_COUNTABLE_SHAPES

    @property
    def best_so_far(self) -> Packing | None:
        """The fullest position on the way to a first solution, if there has been none."""
        layer = self._layer
        return self.position.packing(layer.pieces()) if layer and layer.laid else None

    @cached_property
    def puzzle(self) -> Puzzle:
        if self.unsearchable:
            raise InputError(self.unsearchable)
        return Puzzle(self.position.free, self.pieces, self.gaps)

    @cached_property
    def group(self) -> list[Symmetry]:
        return symmetries(self.puzzle, self.position.given)

    def count(self) -> Count:
        if self.obstacle:
            counted = Count(0, 0)
            counted.obstacle = self.obstacle
            return counted
        tasks, checkpoint = self._start(listing=False)
        unique = None
        try:
            has_begun = tasks.share_done > 0 or not tasks.open
            if not has_begun and (swept := self._swept()) is not None:
                tasks.solutions, tasks.share_done, tasks.open = swept, 1.0, []
                checkpoint.update([])
            for _ in self._search(tasks, checkpoint, self.jobs):
                pass
            with suppress(OutOfRoom):
                unique = self._count_families(tasks.solutions)
        except OutOfBudget:
            self.stopped = True
            checkpoint.save()
            if not tasks.work and tasks.open:  # a sweep that is cut short knows of no solution
                next(tasks.run(jobs=1))
        counted = Count(tasks.solutions, unique)
        counted.complete = not tasks.open
        return counted

    def solutions(self, unique: bool = False) -> Iterator[Packing]:
        """The first may come from a rival of the search, which then leaves that one out."""
        if self.obstacle:
            return iter(())
        if self.unsearchable and not (unique or self.resume):
            return self._from_rivals_alone()
        blocks = self._listed(*self._start(listing=True))
        kept = map(self._least_of_their_families, blocks) if unique else blocks
        rows = (row for block in kept for row in block.tolist())
        return (self.position.packing_of(self.puzzle, row) for row in rows)

    def _start(self, listing: bool) -> tuple[Tasks, Checkpoint]:
        tasks, board = Tasks(self.puzzle, self.group, listing), self.position.board
        pieces = [(each.orientations, each.least, each.most) for each in self.puzzle.pieces]
        puzzle = self.resume and [board.grid.tolist(), pieces]
        return tasks, Checkpoint(self.resume, tasks, puzzle)

    def _search(self, tasks: Tasks, checkpoint: Checkpoint, jobs: int) -> Iterator[list[Array]]:
        for blocks in tasks.run(jobs):
            checkpoint.update(blocks)
            self.share_done = tasks.share_done
            self.budget.status = (
                f"Searching: about {tasks.share_done:.2%} done, {tasks.solutions:,} found"
            )
            yield blocks
            if not tasks.open:
                return
            self.budget.spend()
            if tasks.work > _WORK_BEFORE_REORDERING:
                tasks.reorder()

    def rivals(self) -> list[Method[list[Squares]]]:
        """The other methods that may find the pieces of a first solution before the search does."""
        rivals = [self._laying()] if can_be_laid(self.pieces) else []
        if not (self.unsearchable or self.is_vast) and self.puzzle.has_copies:
            rivals.append(self._patching())
        return [*rivals, repeating(self.position.free, self.pieces, self.gaps)]

    def _from_rivals_alone(self) -> Iterator[Packing]:
        try:
            if (pieces := race(self.rivals(), self.budget)) is not None:
                self._layer = None
                yield self.position.packing(pieces)
        except OutOfBudget:
            self.stopped = True
            return
        raise InputError(self.unsearchable)

    def _listed(self, tasks: Tasks, checkpoint: Checkpoint) -> Iterator[Array]:
        try:
            found = checkpoint.found.copy()
            is_easy = self.seed is None and may_have_endgame(self.puzzle)
            if not (tasks.solutions or checkpoint.walked or is_easy):
                rivals = [self._noting(each, checkpoint) for each in self.rivals()]
                methods = [self._searching(tasks, checkpoint), *rivals, self._refuting(tasks)]
                found, self._layer = race(methods, self.budget) or [], None
                checkpoint.save()
            if checkpoint.walked:
                yield np.array([checkpoint.walked])
            turns = chain([found], self._search(tasks, checkpoint, self.jobs))
            for block in chain.from_iterable(turns):
                yield _without(block, checkpoint.walked)
        except OutOfBudget:
            self.stopped = True
            checkpoint.save()

    @property
    def _handicap(self) -> int:
        """Of the methods that take no seed, or have little hope."""
        return SECOND // 4 if self.seed is not None or self.is_vast else 0

    def _searching(self, tasks: Tasks, checkpoint: Checkpoint) -> Method[list[Array]]:
        """On one core. Once all have given up, the search goes on alone, on all cores."""
        turns = self._search(tasks, checkpoint, jobs=1)
        while tasks.open and tasks.work < _LENGTH_OF_RACE:
            yield tasks.work + self._handicap
            if blocks := next(turns):
                return blocks
        return None if tasks.open else []

    def _noting(self, rival: Method[list[Squares]], checkpoint: Checkpoint) -> Method[list[Array]]:
        """A rival's solution goes to the checkpoint, as the least of its symmetric family."""
        if (pieces := (yield from rival)) is None:
            return None
        placed = list(map(self.puzzle.placement_on, pieces))
        placements = np.array(self.puzzle.with_gaps(placed), np.int64)
        checkpoint.walked = min(np.sort(each(placements)).tolist() for each in self.group)
        return []

    def _refuting(self, tasks: Tasks) -> Method[list[Array]]:
        """A sweep that reaches no end proves that there is none, where a search might never."""
        if not self.puzzle.has_copies:
            return None
        work, arrivals = _WORK_BEFORE_DOUBTING, 0
        yield work
        try:
            for layer in sweep(self.puzzle, self.group[0], self.budget):
                arrivals = sum(len(each.sources) for each in layer.arrivals)
                work += _WORK_PER_ARRIVAL * arrivals + layer.states * len(self.puzzle.orientations)
                yield work
        except OutOfRoom:
            return None
        if arrivals:
            return None
        tasks.open, tasks.share_done = [], 1.0
        return []

    def _laying(self) -> Method[list[Squares]]:
        yield 0 if self._handicap else _HEAD_START
        self._layer = layer = Layer(self.position.free, self.pieces, self.gaps, self.seed or 0)
        while layer.work < _SHARE_OF_LAYING * _LENGTH_OF_RACE or self.is_vast or self.unsearchable:
            layer.advance()
            if layer.is_done:
                return layer.pieces()
            self.budget.status = f"Laying: {layer.laid:,} pieces, {layer.share_covered:.1%} covered"
            yield layer.work // _SHARE_OF_LAYING
        return None

    def _patching(self) -> Method[list[Squares]]:
        """It beats laying where a few shapes have many copies, and hardly fit together."""
        yield _HEAD_START + self._handicap
        patcher, enough_holes = Patcher(self.puzzle), self.puzzle.slack * self.gaps
        while patcher.work < _LENGTH_OF_RACE:
            patcher.advance(enough_holes)
            if patcher.holes is not None and patcher.holes <= enough_holes:
                return list(map(self.puzzle.squares_of, patcher.placements()))
            yield _HEAD_START + self._handicap + patcher.work
        return None

    def _swept(self) -> int | None:
        """Merging partial packings pays only where copies of a piece make many of them alike."""
        if self.puzzle.has_copies:
            with suppress(OutOfRoom):
                return count_by_sweep(self.puzzle, self.group[0], self.budget)
        return None

    def _count_families(self, solutions: int) -> int:
        """Burnside's lemma: they number as many as a symmetry leaves alone, on average."""
        others = self.group[1:] if solutions else []
        unchanged = sum(count_by_sweep(self.puzzle, each, self.budget) for each in others)
        return (solutions + unchanged) // len(self.group)

    def _least_of_their_families(self, solutions: Array) -> Array:
        for symmetry in self.group[1:]:
            difference = np.sort(np.where(solutions, symmetry(solutions), 0)) - solutions
            first = (difference != 0).argmax(axis=1)
            solutions = solutions[difference[np.arange(len(solutions)), first] >= 0]
        return solutions


def _without(block: Array, solution: list[int]) -> Array:
    """The rows of a block begin with as many zeros as they lack placements."""
    if not solution:
        return block
    return np.asarray(block[(block[:, -len(solution) :] != solution).any(axis=1)])
