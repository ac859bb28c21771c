"""One attempt to beat a score: backtracking that saves its mismatches for the last squares.

It spends three colours early, so that the pieces left for the end have fewer colours among them
and fit each other more often.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

import numpy as np

from automata.jit.randomness import Random
from automata.jit.records import Array
from edgematch.edges.backtracker import PORTION, Backtracker
from edgematch.edges.board import Board
from edgematch.edges.paths import short_scan, trace_path
from edgematch.edges.pieces import colour_groups

# In placements.
_PROBE_EFFORT, _LEAP_EFFORT, _FULL_EFFORT = 1_000_000, 2_000_000, 8_000_000
_PATIENCE = 1_000_000  # with quotas that hold a search back, before they are eased

# Tuned on Eternity II. Of 122 favoured sides, how many to spend by which of its 256 depths:
_QUOTA_DEPTHS = np.array([16, 26, 56, 76, 102, 160]) / 256
_QUOTA_SIDES = np.array([0, 25, 65, 85, 100, 112]) / 122
_SLIPPING_PART = 56 / 256
_SLIPPING_POWER = 1.7  # slips crowd at the very end, where there are hardly any pieces to choose
_FAVOURITES = 6


def favourite_colours(board: Board) -> list[tuple[int, ...]]:
    """Choices of one frame and two inner colours whose sides crowd on the fewest pieces."""
    pieces = board.loose_pieces()
    holders, sides = defaultdict[int, int](int), defaultdict[int, int](int)
    for index, piece in enumerate(pieces):
        for colour in piece:
            holders[colour] |= 1 << index
            sides[colour] += 1

    def pieces_per_side(colours: tuple[int, ...]) -> float:
        frame, one, other = colours
        together = holders[frame] | holders[one] | holders[other]
        return together.bit_count() / (sides[frame] + sides[one] + sides[other])

    frame, inner = colour_groups(pieces)
    choices: list[tuple[int, ...]]
    choices = [(colour, *pair) for colour in frame for pair in combinations(inner, 2)]
    return sorted(choices, key=pieces_per_side)[:_FAVOURITES] or [()]


class Climb:
    """Looks for ever better boards than `record`, until it reaches `target` or has had its turn."""

    def __init__(
        self,
        start: Board,
        record: int | None,
        target: int,
        favoured: tuple[int, ...],
        seed: int,
        is_cancelled: Callable[[], bool],
    ) -> None:
        self.best: Board | None = None
        self.nodes = 0
        self.is_proof = False
        """Whether it has shown that nothing better exists."""
        self._start, self._target, self._favoured = start, target, favoured
        self.matches = -1 if record is None else record
        """The score to beat."""
        self._random, self._is_cancelled = Random.seeded(seed), is_cancelled
        self._empty = len(start.squares) - len(start.placed)
        self._ceiling = start.joins - start.score().mismatches

    def run(self) -> "Climb":
        path = trace_path(self._start, short_scan(self._start))
        scan = Backtracker(self._start, path, favoured=self._favoured, most_per_piece=1)
        if self.matches < 0:
            self._search_everything()
        if self._may_go_on():
            self._leap(scan)
        while self._may_go_on() and self._gain_a_little(scan):
            pass
        return self

    def _may_go_on(self) -> bool:
        self.is_proof |= self.matches == self._ceiling
        return 0 <= self.matches < self._target and not (self.is_proof or self._is_cancelled())

    def _leap(self, scan: Backtracker) -> None:
        """Aim at a perfect board, and then lower by steps, from a guess that rests on its depth.

        Climbing from a poor board does not work: with slips to spare, a search gets lost among
        hopeless boards.
        """
        deepest = self._search_late_slips(scan, self._ceiling, _PROBE_EFFORT, 0.0)
        slips = max(1, (self._empty - deepest) // 3)
        while self._may_go_on() and self._ceiling - slips > self.matches + 1:
            self._search_late_slips(scan, self._ceiling - slips, _LEAP_EFFORT, 1.0)
            slips += 1 + slips // 16

    def _gain_a_little(self, scan: Backtracker) -> bool:
        """Only a small puzzle runs out of boards. The search then drops its restrictions."""
        record = self.matches
        self._search_late_slips(scan, record + 1, _FULL_EFFORT, 1.0)
        if scan.progress.is_exhausted:
            self._search_everything()
        return self.matches > record

    def _search_everything(self) -> None:
        """With the frame done first and any mismatches allowed, a first board comes at once."""
        path = trace_path(self._start, "spiral_in")
        spiral = Backtracker(self._start, path)
        spiral.allow([self._start.joins - self.matches - 1] * len(path))
        spiral.restart(self._random)
        self._explore(spiral, _FULL_EFFORT)
        self.is_proof = bool(spiral.progress.is_exhausted)

    def _search_late_slips(
        self, scan: Backtracker, aim: int, effort: int, strictness: float
    ) -> int:
        """Returns the greatest depth seen. A start that leads nowhere is dropped early."""
        scan.allow(self._allowances(aim))
        stop_at, deepest = self.nodes + effort, 0
        past_quotas = _QUOTA_DEPTHS[-1] * self._empty
        while self.nodes < stop_at and not self._is_cancelled():
            scan.require(self._quotas(strictness))
            scan.restart(self._random)
            depth = self._explore(scan, PORTION)
            if depth > past_quotas / 2:
                depth = max(depth, self._explore(scan, min(_PATIENCE, stop_at - self.nodes)))
            if depth > past_quotas:
                depth = max(depth, self._explore(scan, stop_at - self.nodes))
            deepest = max(deepest, depth)
            if scan.is_full or (scan.progress.is_exhausted and strictness < 0.2):
                break
            strictness *= 0.8 if scan.progress.is_exhausted else 0.97
        return deepest

    def _explore(self, backtracker: Backtracker, placements: int) -> int:
        """Stop at a full board, and keep it. Returns the greatest depth seen between portions."""
        before, deepest = backtracker.nodes, 0
        while backtracker.nodes < before + placements and not self._is_cancelled():
            if backtracker.is_full or backtracker.progress.is_exhausted:
                break
            backtracker.explore()
            deepest = max(deepest, int(backtracker.progress.depth))
        self.nodes += backtracker.nodes - before
        if backtracker.is_full:
            self.best = backtracker.position()
            self.matches = self.best.score().matches
        return deepest

    def _allowances(self, aim: int) -> Array:
        last, slips = len(self._start.squares), self._ceiling - aim
        window = min(self._empty, max(round(_SLIPPING_PART * last), 5 * slips // 2))
        into_window = np.clip(np.arange(1, last + 1) - (last - window), 0, None) / window
        # Platforms differ in the last digit of a power, which must not change the result.
        allowed: Array = np.ceil((slips * into_window**_SLIPPING_POWER).round(6)).astype(int)
        return allowed + (self._start.joins - self._ceiling)

    def _quotas(self, strictness: float) -> Array:
        pieces = self._start.loose_pieces()
        sides = sum(piece.count(colour) for piece in pieces for colour in self._favoured)
        filled = np.arange(1, self._empty + 1) / self._empty
        quotas = np.interp(filled, _QUOTA_DEPTHS, _QUOTA_SIDES) * sides * self._empty / len(pieces)
        return np.pad((strictness * quotas).round(6).astype(int), (len(self._start.placed), 0))
