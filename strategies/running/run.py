"""A run: a board, a strategy and a seed, advanced by as much or as little as the caller likes."""

import copy
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NoReturn, Self

import numpy as np

from automata.automaton import Automaton
from automata.engine import FUEL_PER_CALL
from automata.jit.records import Array, column, raw_bytes
from automata.log import logging_to
from automata.model.events import Event, Kind
from automata.model.outcome import Outcome
from automata.model.regions import check_formable
from automata.model.tiling import Tiling
from automata.rules import by_hand, lifecycle
from automata.rules.state import HELD, Stage, tiling_of
from automata.support.errors import InputError, StrategyError, Stuck
from automata.support.files import StrPath
from automata.support.seeds import checked_seed
from automata.text.reading import Board, read_board
from strategies.base import CompiledStrategy, Strategy
from strategies.exact.sampling import draw_tiles
from strategies.loading import describe_error
from strategies.registry import DEFAULT_STRATEGY, named_strategy
from strategies.running.options import RunOptions, board_name, replay_command, takes_options
from strategies.running.results import RESULT_KEYS
from strategies.running.start import check_start, prepared
from strategies.running.stepper import Stepper

_OUTCOME_NAMES = [None if each is Outcome.RUNNING else each.name.lower() for each in Outcome]
_PYTHON_SECONDS_PER_CALL = 0.005


@dataclass(frozen=True)
class Snapshot:
    """A run at one moment, with its random state and its strategy's memory."""

    _run: tuple[object, ...]
    _seed: int
    _state: tuple[bytes, ...]
    _memory: bytes
    _strategy: Strategy | CompiledStrategy

    @property
    def nbytes(self) -> int:
        return sum(map(len, self._state)) + len(self._memory)


class Run(Automaton):
    """Iterate over it for its events, `finish()` it at full speed, or steer it by hand.

    The board, options, strategy and seed fix the run, however it is cut into calls. After a change
    by hand, the strategy starts afresh from the new position.
    """

    @takes_options
    def __init__(
        self,
        board: Board | None = None,
        strategy: str | Strategy | type[Strategy] = DEFAULT_STRATEGY,
        seed: int | None = None,
        *,
        squares: str | None = None,
        **given: Any,
    ) -> None:
        options, self.seed = RunOptions.of(given), checked_seed(seed)
        self.strategy, made = named_strategy(strategy)
        check = partial(check_start, strategy=made, options=options)
        self.board = read_board(board, given.get("size"), squares=squares, check=check)
        """The position as given, before the options dissolve or freeze anything."""
        self.options = options.on(self.board)
        self._use(Stepper(prepared(self.board, self.options), made, self.options))
        self.random.seed(self.seed)

    def _use(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._attach(stepper.engine)
        self._life = self._engine.state.life
        self._outcome = column(self._life, "outcome")
        self._position_checked = True
        self._cells_before_step: Array | None = None

    @property
    def outcome(self) -> str | None:
        """`proper`, `tiled`, `stuck` or `limit`; None while the run can go on."""
        return _OUTCOME_NAMES[int(self._outcome[0])]

    @property
    def phase(self) -> str:
        """`forming` before the first step, then `stepping`, then `finished`."""
        if self.outcome:
            return "finished"
        return "stepping" if self._life.stage == Stage.STEPPING else "forming"

    @property
    def steps(self) -> int:
        return int(self._life.steps)

    @property
    def defections(self) -> int:
        return int(self._status.defections)

    @property
    def dissolves(self) -> int:
        """How many tiles have dissolved because they grew too large."""
        return int(self._status.dissolves)

    @property
    def changes(self) -> int:
        """How many events have changed the board: all but `reject` and `formed`."""
        return int(self._status.changes)

    @property
    def proper_visits(self) -> int:
        """How often the run has arrived at a proper tiling."""
        return int(self._life.proper_visits)

    def __iter__(self) -> Iterator[Event]:
        """The events from here to the end. `tiling` keeps pace, to within one rule or step."""
        while self.outcome is None or self._engine.events:
            if self._engine.events:
                yield self._engine.events.popleft()
            else:
                self._engine.trace(True)
                self._advance(1)

    @contextmanager
    def recording(self) -> Iterator[list[Event]]:
        """Collect the events of changes made by hand. The list fills as the block ends."""
        events: list[Event] = []
        engine = self._engine
        was_tracing, earlier = engine.tracing, len(engine.events)
        engine.trace(True)
        try:
            yield events
        finally:
            events += islice(engine.events, earlier, None)
            engine.trace(was_tracing)

    def advance(self, events: int = FUEL_PER_CALL) -> None:
        """Go on unseen, by about this many events or some milliseconds, whichever is less."""
        self._engine.trace(False)
        self._advance(min(events, FUEL_PER_CALL))

    def finish(self) -> Self:
        """Go to the end at full speed."""
        while self.outcome is None:
            self.advance()
        return self

    def log(self, path: StrPath, every: int = 1) -> AbstractContextManager[None]:
        """Within this block, write a CSV row for each formation event and each step."""
        return logging_to(self._engine, path, every)

    def result(self) -> dict[str, Any]:
        """What `pentomata run --json` prints."""
        result = {"board": board_name(self.board)}
        result |= {key: getattr(self, key) for key in RESULT_KEYS[1:-1]}
        return result | {"tiling": self.tiling.line()}

    def command(self, name: str = "run") -> str:
        """The command line that repeats this run, apart from any changes by hand."""
        return replay_command(name, self.board, self.strategy, self.seed, self.options)

    def snapshot(self) -> Snapshot:
        memory, strategy = (
            raw_bytes(self.stepper.memory).tobytes(),
            copy.deepcopy(self.stepper.strategy),
        )
        return Snapshot(self._identity, self.seed, self._engine.save(), memory, strategy)

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot of this run, or of one with the same board, strategy and options."""
        if snapshot._run != self._identity:
            raise InputError("That snapshot is of a run with another board, strategy or options.")
        if self._cells_before_step is not None:
            raise InputError("A step cannot rewind its own run; try things out on run.copy().")
        self.seed = snapshot._seed
        self._engine.load(snapshot._state)
        raw_bytes(self.stepper.memory)[:] = np.frombuffer(snapshot._memory, np.uint8)
        self.stepper.strategy = copy.deepcopy(snapshot._strategy)
        self._position_checked = self._life.stage != Stage.UNSTARTED

    def reseed(self, seed: int) -> None:
        self.seed = checked_seed(seed)
        self.random.seed(seed)

    def copy(self) -> "Run":
        """An independent run that will go on exactly as this one will."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._use(self.stepper.blank_copy())
        twin.restore(self.snapshot())
        return twin

    def __deepcopy__(self, _memo: object) -> "Run":
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Run cannot be pickled; keep its board, strategy, seed and options.")

    def __repr__(self) -> str:
        progress = f"{self.outcome or self.phase}, step {self.steps}"
        return f"<Run {self.strategy} seed {self.seed}: {progress}>"

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.board, self.strategy, self.options

    def _advance(self, fuel: int) -> None:
        if self._cells_before_step is not None:
            raise InputError("A strategy cannot advance the run that it is taking a step of.")
        if not self._position_checked and self.stepper.strategy.needs_whole_tiles:
            check_formable(self.tiling)
        self._position_checked = True
        is_unstarted = self.options.start == "uniform" and self._life.stage == Stage.UNSTARTED
        if is_unstarted and not self.tiling.complete:
            self._engine.overwrite(draw_tiles(self.tiling, self.random), Kind.PLACE)
        self._engine.call(lifecycle.advance, self.stepper.program, fuel=fuel)
        if isinstance(self.stepper.strategy, Strategy) and self._status.fuel > 0:
            deadline = time.perf_counter() + _PYTHON_SECONDS_PER_CALL
            last_change, steps_left = self.changes + int(self._status.fuel), int(self._status.fuel)
            while self.outcome is None and steps_left and self.changes < last_change:
                self._take_python_step(self.stepper.strategy)
                steps_left = steps_left - 1 if time.perf_counter() < deadline else 0

    def _take_python_step(self, strategy: Strategy) -> None:
        self._cells_before_step = np.array(self._engine.state.cells)
        stuck = False
        try:
            strategy.step(self)
        except Stuck:
            stuck = True
        except (Exception, SystemExit) as error:
            self._put_back(self._position_to_restore(self.tiling))
            raise StrategyError(
                f"The strategy {self.strategy} failed in step {self.steps + 1} with seed "
                f"{self.seed}: {describe_error(error)}."
            ) from error
        finally:
            self._cells_before_step = None
        self._engine.call(lifecycle.end_python_step, stuck)

    def _position_to_restore(self, before_formation: Tiling) -> Tiling:
        """Inside a step, the whole step is undone."""
        if self._cells_before_step is None:
            return before_formation
        return tiling_of(self._engine.state._replace(cells=self._cells_before_step))

    def _before_change(self) -> None:
        """Outside a step this is a change by hand, so drop whatever the strategy was doing."""
        if self._cells_before_step is not None:
            return
        self._engine.call(lifecycle.begin_afresh)
        raw_bytes(self.stepper.memory)[:] = self.stepper.first_memory
        cells = self._engine.state.cells
        self._position_checked = False
        if len(held := np.unique(column(cells, "tile")[column(cells, "size") == HELD])):
            self._engine.call(by_hand.set_apparent_size, held.astype(np.int64), self._engine.size)
