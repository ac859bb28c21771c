"""The search for a high score: one climb after another, on as many cores as there are."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Self

from automata.jit.randomness import Random
from automata.support.checks import MAX_SEED, check_time
from automata.support.cores import available_cores
from automata.support.errors import InputError
from edgematch.edges.backtracker import compile_search, obstacle
from edgematch.edges.board import Board
from edgematch.edges.climbing import Climb, favourite_colours
from edgematch.searching import Search

DEFAULT_SECONDS = 60.0


class HighScoreSearch(Search):
    """Keeps the `best` full board, and passes each new one to `on_record`.

    Climb n starts from the record that stood after n // 2 climbs, and their results count in
    order. Many can so run at once, and yet the number of cores changes only the speed.
    """

    def __init__(
        self,
        board: Board,
        seed: int,
        target: int | None = None,
        jobs: int | None = None,
        on_record: Callable[[Board], object] | None = None,
    ) -> None:
        self.target = board.joins if target is None else target
        if self.target not in range(board.joins + 1):
            raise InputError(
                f"The target on a {board.size} board is from 0 to {board.joins}, not {target!r}."
            )
        if jobs is not None and jobs not in range(1, 1025):
            raise InputError(f"The number of jobs must be from 1 to 1024, not {jobs!r}.")
        if problem := obstacle(board, board.joins):
            raise InputError(f"The search cannot complete this board: {problem}.")
        self.best: Board | None = None
        self.matches: int | None = None
        self._start, self._on_record, self._has_target = board, on_record, target is not None
        self._random, self._favourites = Random.seeded(seed), favourite_colours(board)
        self._jobs = min(jobs or available_cores(), available_cores())
        self._pool, self._cancelled = ThreadPoolExecutor(self._jobs), Event()
        self._climbs: deque[Future[Climb]] = deque()
        self._records_to_beat: deque[int | None] = deque([None, None])

    def run(self, seconds: float | None = None) -> Self:
        """However it ends, what the unfinished climbs have found counts too."""
        if seconds is not None:
            check_time(seconds)
        elif not self._has_target:
            seconds = DEFAULT_SECONDS
        if self._start.is_full:
            self._keep(self._start)
            self.finished = True
        else:
            compile_search()  # here, where Ctrl-C can interrupt it
        try:
            return super().run(seconds)
        finally:
            self._cancelled.set()
            self._pool.shutdown(cancel_futures=True)
            begun = [climb.result() for climb in self._climbs if not climb.cancelled()]
            for climb in sorted(begun, key=lambda climb: -climb.matches):  # one save is enough
                if not self.finished:
                    self._count(climb)

    def advance(self) -> None:
        while self._records_to_beat and len(self._climbs) < 2 * self._jobs:
            record = self._records_to_beat.popleft()
            favoured = self._random.choice(self._favourites)
            seed = self._random.randrange(MAX_SEED)
            climb = Climb(self._start, record, self.target, favoured, seed, self._cancelled.is_set)
            self._climbs.append(self._pool.submit(climb.run))
        if wait([self._climbs[0]], timeout=0.02).done:
            self._count(self._climbs[0].result())
            self._climbs.popleft()
            self._records_to_beat += [self.matches] * 2

    def _count(self, climb: Climb) -> None:
        self.nodes += climb.nodes
        if climb.best and (self.matches is None or climb.matches > self.matches):
            self._keep(climb.best)
        self.finished = climb.is_proof or (self.matches is not None and self.matches >= self.target)

    def _keep(self, board: Board) -> None:
        if self._on_record:
            self._on_record(board)
        self.best, self.matches = board, board.score().matches
