"""`--best`: the packing that leaves the fewest squares uncovered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from automata.model.kit import Kit, Piece, coverable_areas
from automata.support.errors import InputError
from automata.text.reading import Board
from tilepack.budget import Budget, OutOfBudget, OutOfRoom
from tilepack.count.sweep import count_by_sweep
from tilepack.lay.patching import Patcher
from tilepack.puzzle.numbering import Puzzle, why_unsearchable
from tilepack.puzzle.obstacles import find_obstacle
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.position import Position
from tilepack.puzzle.symmetry import symmetries
from tilepack.search.tasks import Tasks

_WORK_BEFORE_SWEEPING = 1 << 22
_WORK_WITHOUT_PROGRESS = 1 << 26


class Best(NamedTuple):
    packing: Packing | None
    """None if no packing was found that holds all the required pieces."""
    uncovered: int | None
    proved: bool
    """Whether no packing leaves fewer or, without one, whether there is none."""
    at_least: int
    """No packing leaves fewer than this."""


class _Found(NamedTuple):
    uncovered: int
    puzzle: Puzzle
    placements: list[int]


class Coverer:
    """The walk lowers the gaps that suffice, while the search raises those that are needed."""

    def __init__(
        self,
        board: Board,
        kit: Kit,
        *,
        size: int | None = None,
        squares: str | None = None,
        letters: bool = False,
        budget: Budget | None = None,
    ) -> None:
        self.position = Position(board, kit, lambda _: None, size, squares, letters)
        self.budget = budget or Budget()
        self._pieces = kit.to_choose_from(self.position.given)
        if reason := why_unsearchable(self.position.board, self._pieces):
            raise InputError(reason)
        self._patcher = Patcher(Puzzle(self.position.free, self._pieces))
        area = self._patcher.puzzle.area
        areas = coverable_areas(self._pieces, area)
        self._possible = [gaps for gaps in range(area + 1) if areas >> area - gaps & 1]
        """The numbers of uncovered squares that are not yet ruled out, in order."""
        self._found: _Found | None = None

    def search(self) -> Best:
        """Without a limit on time, it gives up after a fixed amount of work without progress."""
        patience = _WORK_WITHOUT_PROGRESS if self.budget.seconds == inf else inf
        with suppress(OutOfBudget):
            while not self._is_proved and self._make_progress(patience):
                pass
        return self.result()

    def result(self) -> Best:
        """What is known so far."""
        if not self._possible:
            return Best(None, None, True, 0)
        if not self._found:
            return Best(None, None, False, self._possible[0])
        uncovered, puzzle, placements = self._found
        packing = self.position.packing_of(puzzle, placements)
        return Best(packing, uncovered, self._is_proved, self._possible[0])

    @property
    def _uncovered(self) -> float:
        return self._found.uncovered if self._found else inf

    @property
    def _is_proved(self) -> bool:
        return not self._possible or self._uncovered == self._possible[0]

    def _make_progress(self, patience: float) -> bool:
        """Settle whether the fewest gaps suffice or, until there is a packing, whether any do."""
        gaps = self._possible[0 if self._found else -1]
        walk_starts = last_progress = self._patcher.work
        for work in self._decide(gaps):
            while self._patcher.work <= walk_starts + work:
                self.budget.spend()
                before = self._found
                self._walk()
                if self._uncovered <= gaps:
                    return True
                if self._found is not before:
                    last_progress = self._patcher.work
            if self._patcher.work > last_progress + patience:
                return False
        return True

    def _decide(self, gaps: int) -> Iterator[int]:
        """Search for a packing with at most so many gaps. Yields the work done so far."""
        yield 0
        pieces = _needed_to_cover(self._pieces, self._patcher.puzzle.area - gaps)
        puzzle = Puzzle(self.position.free, pieces, True, most_gaps=gaps)
        group = symmetries(puzzle)
        tasks, may_sweep = Tasks(puzzle, group, listing=True), puzzle.has_copies
        for blocks in () if find_obstacle(self.position.free, puzzle.pieces) else tasks.run(jobs=1):
            if blocks:
                placements = blocks[0][0].tolist()
                self._found = _Found(
                    sum(map(puzzle.is_gap, filter(None, placements))), puzzle, placements
                )
                return
            if may_sweep and tasks.work > _WORK_BEFORE_SWEEPING:
                may_sweep = False
                with suppress(OutOfRoom):
                    if count_by_sweep(puzzle, group[0], self.budget) == 0:
                        break
            if tasks.open:
                yield tasks.work
        self._possible = [each for each in self._possible if each > gaps]

    def _walk(self) -> None:
        patcher = self._patcher
        patcher.advance(self._possible[0])
        if patcher.holes is not None and patcher.holes < self._uncovered:
            self._found = _Found(patcher.holes, patcher.puzzle, patcher.placements())
        best = f", and {self._uncovered:,} will do" if self._found else ""
        self.budget.status = f"Covering: at least {self._possible[0]:,} squares stay bare{best}"


def _needed_to_cover(pieces: list[Piece], area: int) -> list[Piece]:
    """Copies without which the others fall short become required, so that obstacles see them."""
    spare = sum(piece.most * piece.size for piece in pieces) - area
    return [replace(each, least=max(each.least, each.most - spare // each.size)) for each in pieces]
