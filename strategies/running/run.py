"""A run: a board, a strategy and a seed, advanced by as much or as little as the caller likes."""

import copy
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NoReturn, Self, cast

import numpy as np

from automata.automaton import Automaton
from automata.engine import FUEL_PER_CALL
from automata.jit.records import column, raw_bytes
from automata.log import logging_to
from automata.model.events import Event, Kind
from automata.model.kit import Kit
from automata.model.moves import Move
from automata.model.outcome import Outcome
from automata.model.regions import check_formable
from automata.model.tiling import Tiling
from automata.rules import by_hand, lifecycle
from automata.rules.state import HELD, Activity, Stage
from automata.support.checks import checked_seed
from automata.support.errors import InputError, StrategyError, Stuck
from automata.support.files import StrPath
from automata.text.reading import Board, read_board
from strategies.base import BaseStrategy, CompiledStrategy, Strategy
from strategies.loading import describe_error
from strategies.registry import named_strategy
from strategies.running.options import RunOptions, board_name, replay_command, takes_options
from strategies.running.python_step import PythonStep
from strategies.running.results import RESULT_KEYS
from strategies.running.start import check_start, default_strategy, prepared
from strategies.running.stepper import Stepper

if TYPE_CHECKING:
    from automata.local.engine import LocalEngine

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
        strategy: str | BaseStrategy | type[BaseStrategy] | None = None,
        seed: int | None = None,
        *,
        squares: str | None = None,
        jobs: int | None = None,
        **given: Any,
    ) -> None:
        options, self.seed = RunOptions.of(given), checked_seed(seed)
        if jobs is not None and (not isinstance(jobs, Integral) or not 1 <= jobs <= 1024):
            raise InputError(f"jobs must be a whole number from 1 to 1024, not {jobs!r}.")
        self.strategy, made = named_strategy(
            default_strategy(board, given.get("size")) if strategy is None else strategy
        )
        check = partial(check_start, strategy=made, options=options)
        size, wrap = given.get("size"), given.get("wrap")
        self.board = read_board(
            board, size, squares=squares, check=check, wrap=wrap, huge=made.is_local
        )
        """The position as given, before the options dissolve or freeze anything."""
        self.options = options.on(self.board)
        self._use(Stepper(prepared(self.board, self.options), made, self.options))
        self._engine.jobs = jobs
        self.random.seed(self.seed)

    def _use(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._attach(stepper.engine)
        self._life = self._engine.life
        self._outcome = column(self._life, "outcome")
        self._position_checked = True
        self._step: PythonStep | None = None
        self._recordings = 0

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
    def traits(self) -> type[BaseStrategy]:
        """The strategy's class, whose attributes say what kind of strategy it is."""
        return type(self.stepper.strategy)

    @cached_property
    def kit(self) -> Kit:
        """The pieces that the run is to end with, those of its start included."""
        return self.stepper.strategy.kit_for(prepared(self.board, self.options))

    @property
    def limit(self) -> int:
        """The most steps: as given, or else the strategy's default."""
        return self.stepper.limit

    @property
    def needs(self) -> dict[str, float] | None:
        """How badly the strategy wants each shape, from 0 to 1, if it keeps such a measure."""
        strategy, memory = self.stepper.strategy, self.stepper.memory
        needs = strategy.needs(memory) if isinstance(strategy, CompiledStrategy) else None
        return None if needs is None else dict(zip(self._shape_names, needs.tolist(), strict=False))

    @property
    def learned(self) -> Any:
        """A copy of the strategy as it is now, with all that it has stored on `self`."""
        strategy = copy.deepcopy(self.stepper.strategy)
        if isinstance(strategy, CompiledStrategy):
            vars(strategy).update(strategy.attributes_in(self.stepper.memory))
        return strategy

    @property
    def steps(self) -> int:
        return int(self._life.steps)

    @property
    def local(self) -> "LocalEngine | None":
        """The engine of a local rule, through which it can be watched and steered cheaply."""
        return cast("LocalEngine", self._engine) if self.traits.is_local else None

    @property
    def unfinished(self) -> int:
        """How many squares are in no full tile."""
        return self.board.squares - int(self._census.copies.sum()) * self.board.size

    @property
    def twins(self) -> int | None:
        """Under a local rule: how many pairs of tiles of one shape see each other."""
        return self.local.twins if self.local else None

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
        try:
            while self.outcome is None or self._engine.events:
                self._engine.trace(True)
                if self._engine.events:
                    yield self._engine.events.popleft()
                else:
                    self._advance(1)
        finally:  # also when the loop is left, since tracing slows every rule
            self._engine.trace(self._recordings > 0)

    @contextmanager
    def recording(self) -> Iterator[list[Event]]:
        """Collect the events of changes made by hand. The list fills as the block ends."""
        events: list[Event] = []
        engine = self._engine
        was_tracing, earlier = engine.tracing, len(engine.events)
        engine.trace(True)
        self._recordings += 1
        try:
            yield events
        finally:
            events += islice(engine.events, earlier, None)
            self._recordings -= 1
            engine.trace(was_tracing)
            if events and not was_tracing:  # no loop is waiting for them
                engine.events.clear()

    def advance(self, events: int = FUEL_PER_CALL) -> None:
        """Go on unseen, by about this many events or some milliseconds, whichever is less."""
        self._advance(self._fuel_unseen(events))

    def advance_formation(self, events: int = FUEL_PER_CALL) -> None:
        """As `advance`, but pause when the first formation ends, before any step."""
        if self.phase == "forming":
            self._advance(self._fuel_unseen(events), may_step=False)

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
        for name in "formation", "wrap":
            if (value := getattr(self.options, name)) != getattr(RunOptions, name):
                result[name] = value
        return result | {"tiling": self.tiling.line()}

    def command(self, name: str = "run") -> str:
        """The command line that repeats this run, apart from any changes by hand."""
        return replay_command(name, self.board, self.strategy, self.seed, self.options)

    def snapshot(self) -> Snapshot:
        memory = raw_bytes(self.stepper.memory).tobytes()
        strategy = copy.deepcopy(self.stepper.strategy)
        return Snapshot(self._identity, self.seed, self._engine.save(), memory, strategy)

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot of this run, or of one with the same board, strategy and options."""
        if not isinstance(snapshot, Snapshot):
            raise InputError(f"restore() takes a snapshot(), not {snapshot!r}.")
        if snapshot._run != self._identity:
            raise InputError("That snapshot is of a run with another board, strategy or options.")
        if self._step:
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
        return self.board, self.strategy, replace(self.options, limit=self.limit)

    def _fuel_unseen(self, events: int) -> int:
        if not isinstance(events, Real) or math.isnan(events):
            raise InputError(f"advance() takes a number of events, not {events!r}.")
        self._engine.trace(False)
        self._engine.events.clear()
        return min(events, FUEL_PER_CALL)

    def _advance(self, fuel: int, *, may_step: bool = True) -> None:
        if self._step:
            raise InputError("A strategy cannot advance the run that it is taking a step of.")
        if not self._position_checked and self.stepper.strategy.needs_whole_tiles:
            check_formable(self.tiling)
        self._position_checked = True
        is_unstarted = self.options.start == "uniform" and self._life.stage == Stage.UNSTARTED
        if is_unstarted and not self.tiling.complete:
            from tilepack.count.sampling import draw_tiles

            self._engine.overwrite(draw_tiles(self.tiling, self.random), Kind.PLACE)
        program = self.stepper.program
        program = program if may_step else program._replace(take_steps=lifecycle.NOWHERE)
        try:
            self._engine.advance(program, fuel)
        except Exception as error:
            self.end_failed_step(error)
        if may_step and isinstance(self.stepper.strategy, Strategy) and self._status.fuel > 0:
            deadline = time.perf_counter() + _PYTHON_SECONDS_PER_CALL
            last_change, steps_left = self.changes + int(self._status.fuel), int(self._status.fuel)
            while self.outcome is None and steps_left and self.changes < last_change:
                self._take_python_step(self.stepper.strategy)
                steps_left = steps_left - 1 if time.perf_counter() < deadline else 0

    def _take_python_step(self, strategy: Strategy) -> None:
        self._step = PythonStep(self._engine)
        stuck = False
        try:
            strategy.step(self)
        except Stuck:
            stuck = True
        except (Exception, SystemExit) as error:
            self._put_back(self._position_to_restore(self.tiling))
            raise self._failure(describe_error(error)) from error
        finally:
            self._step = None
        self._engine.call(lifecycle.end_python_step, stuck)

    def end_failed_step(self, error: Exception) -> None:
        """Compiled code has raised this. A user's compiled step leaves nothing to undo."""
        strategy, memory = self.stepper.strategy, self.stepper.memory
        why = isinstance(strategy, CompiledStrategy) and strategy.describe_failure(error, memory)
        if not why:
            raise error
        if not isinstance(error, Stuck):
            raise self._failure(why) from error
        self._engine.call(lifecycle.end_python_step, True)

    def _failure(self, why: str) -> StrategyError:
        when = f"in step {self.steps + 1} with seed {self.seed}"
        return StrategyError(f"The strategy {self.strategy} failed {when}: {why}.")

    def _position_to_restore(self, before_formation: Tiling) -> Tiling:
        """Inside a step, the whole step is undone."""
        return self._step.start() if self._step else before_formation

    def _before_change(self, move: Move | None = None) -> None:
        """Outside a step this is a change by hand, so drop whatever the strategy was doing."""
        if self._step:
            self._step.before_change(move)
            return
        was_forming = self._status.activity != Activity.IDLE
        self._engine.call(lifecycle.begin_afresh)
        raw_bytes(self.stepper.memory)[:] = self.stepper.first_memory
        self._position_checked = False
        cells = self._engine.state.cells
        if was_forming and len(
            held := np.unique(column(cells, "tile")[column(cells, "size") == HELD])
        ):
            self._engine.call(by_hand.set_apparent_size, held.astype(np.int64), self._engine.size)
