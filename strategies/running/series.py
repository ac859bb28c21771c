"""Many runs that differ only in their seeds, made and tallied inside one compiled loop."""

from collections.abc import Callable
from itertools import product
from threading import Event
from typing import NamedTuple

import numpy as np

from automata.jit.compiled import address_of, inlined, kernel
from automata.jit.intrinsics import call_at
from automata.jit.records import Array, Flag, Int, Record, raw_bytes
from automata.local.decay import marks
from automata.model.outcome import Outcome
from automata.rules.lifecycle import NOWHERE, Program, advance, refuel, restart
from automata.rules.meter import NO_METER, Meter, attend, read_trace, with_long_trace
from automata.rules.picturing import Easel, write_picture
from automata.rules.recording import TRACE_BLOCK, charge_for_scan
from automata.rules.state import STARTING_FIELDS, State
from automata.rules.tallies import Tallies, collect_steps, duplicates, tally_position
from strategies.base import CompiledStrategy
from strategies.running.results import FIGURES, Moment, Tally, TallyName
from strategies.running.run import Run

Sampler = Callable[[Run], None]

_FIRST_SHAPE_FIGURE = len(FIGURES)


class Results(NamedTuple):
    figures: Array  # a row per run: FIGURES, then the copies of each shape
    pictures: Array  # a row per run: its last tiling in one line, with a "/" after every row
    end: Tallies
    steps: Tallies
    decay: Array  # of a local rule, by run and `decay.marks`: the unfinished squares and the twins

    def tallies(self) -> dict[TallyName, Array]:
        return {
            (moment, tally): getattr(getattr(self, moment), tally)
            for moment, tally in product(Moment, Tally)
        }


class _Progress(Record):
    first_seed: Int
    finished: Int
    under_way: Flag
    advance: Int  # the addresses of those kernels
    attend: Int


class _Workspace(NamedTuple):
    progress: _Progress
    live: tuple[Array, ...]  # the memory that a run changes and depends on
    start: tuple[Array, ...]  # and the same as they were at the start
    easel: Easel


class Series:
    def __init__(self, model: Run, *, metered: bool = False) -> None:
        """Takes over a run that has not begun, to repeat it with other seeds."""
        self._model, self._start, stepper = model, model.snapshot(), model.stepper
        self._program, self._engine = stepper.program, stepper.engine
        if metered:
            self._engine.use(with_long_trace(self._engine.state))
        state = self._engine.state
        live = tuple(map(raw_bytes, (*state[: len(STARTING_FIELDS)], stepper.memory)))
        self._workspace = _Workspace(
            _Progress.new(advance=address_of(advance, state, self._program)),
            live,
            tuple(part.copy() for part in live),
            Easel.of(self._engine.layout, model.board.size),
        )
        self._attend = address_of(attend, state, NO_METER) if metered else NOWHERE
        is_compiled = isinstance(stepper.strategy, CompiledStrategy) and not model.local
        self._all_compiled = is_compiled and model.options.start == "form"
        self._marks = len(marks(model.limit)) if model.local else 0
        self._engine.jobs = 1  # the other cores have series of their own

    def prepare(self) -> None:
        """Compile now what the runs will need."""
        self.run(range(0), Event())

    def run(
        self, seeds: range, stop: Event, meter: Meter = NO_METER, sample: Sampler | None = None
    ) -> Results:
        """The results are incomplete if `stop` is set. `sample` is called when the meter says."""
        board, progress = self._model.board, self._workspace.progress
        tallies = np.zeros((len(Moment), len(Tally), len(board.shapes) + 1), np.int64)
        results = Results(
            np.zeros((len(seeds), len(FIGURES) + len(board.shapes)), np.int64),
            np.zeros((len(seeds), board.rows * (board.cols + 1)), np.uint8),
            Tallies(*tallies[0]),
            Tallies(*tallies[1]),
            np.zeros((len(seeds), self._marks, 2), np.int64),
        )
        compiled = self._all_compiled and sample is None
        progress.first_seed, progress.finished, progress.under_way = seeds.start, 0, False
        progress.attend = self._attend if compiled else NOWHERE
        while not stop.is_set():
            if not compiled and seeds:  # the compiled loop then only records each run
                self._run_from_python(seeds[progress.finished], stop, meter, sample)
                if local := self._model.local:
                    passed = local.decay()[:, 1:]
                    results.decay[progress.finished, : len(passed)] = passed
                progress.under_way = True
            if not stop.is_set():
                state, fuel = self._engine.state, self._engine.fuel_per_call if compiled else 1
                try:
                    _continue_series(state, self._program, self._workspace, results, meter, fuel)
                except Exception as error:  # from a user's compiled step
                    self._model.seed = seeds[progress.finished]
                    self._model.end_failed_step(error)
            if progress.finished == len(seeds):
                break
        return results

    def _run_from_python(
        self, seed: int, stop: Event, meter: Meter, sample: Sampler | None
    ) -> None:
        run, engine = self._model, self._engine
        run.restore(self._start)
        run.reseed(seed)
        if meter is not NO_METER:
            engine.follow(lambda: read_trace(engine.state, meter))
        while not stop.is_set():
            if meter is not NO_METER:
                attend(engine.state, meter)
                if sample and meter.dial.sample_due:
                    sample(run)
            if run.outcome is not None:
                break
            run.advance()


@kernel
def _continue_series(
    state: State, program: Program, workspace: _Workspace, results: Results, meter: Meter, fuel: int
) -> None:
    progress = workspace.progress
    metered = progress.attend != NOWHERE
    while fuel > 0 and progress.finished < len(results.figures):
        if not progress.under_way:
            restart(state, workspace.live, workspace.start, progress.first_seed + progress.finished)
            progress.under_way = True
            if metered:
                call_at(progress.attend, (state, meter))
        ration = min(fuel, TRACE_BLOCK) if metered else fuel  # a full trace burns what is left
        refuel(state, ration)
        call_at(progress.advance, (state, program))
        if metered:
            call_at(progress.attend, (state, meter))
        if state.life.outcome != Outcome.RUNNING:
            _write_figures(state, results.figures[progress.finished], progress)
            write_picture(state, workspace.easel, results.pictures[progress.finished])
            tally_position(state, results.end)
            collect_steps(state, results.steps)
            progress.finished, progress.under_way = progress.finished + 1, False
            charge_for_scan(state, len(state.cells))
        fuel -= ration - state.status.fuel + 1


@inlined
def _write_figures(state: State, row: Array, progress: _Progress) -> None:
    life = state.life
    row[0], row[1], row[2] = progress.first_seed + progress.finished, life.outcome, life.steps
    row[3], row[4] = state.status.defections, state.census.distinct
    row[5], row[6] = duplicates(state), life.proper_visits
    for shape in range(state.census.shapes):
        row[_FIRST_SHAPE_FIGURE + shape] = state.census.copies[shape]
