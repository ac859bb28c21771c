"""Many runs that differ only in their seeds, made and tallied inside one compiled loop."""

from threading import Event
from typing import NamedTuple

import numpy as np

from automata.engine import FUEL_PER_CALL
from automata.jit.compiled import address_of, inlined, kernel
from automata.jit.intrinsics import as_int64, call_at, copy_memory
from automata.jit.randomness import Random, seed_stream
from automata.jit.records import Array, Flag, Int, Record, raw_bytes
from automata.rules.recording import charge_for_scan
from automata.rules.state import WALL, Outcome, State
from automata.rules.tallies import duplicates, has_too_many, shape_of
from automata.rules.tiles import cell_at, orientation_at, tile_at
from automata.text.writing import LOOSE_MARK, NO_LETTER, OUTSIDE_MARK, settle_marks, shape_letters
from strategies.base import CompiledStrategy
from strategies.running import stepping
from strategies.running.results import FIGURES, Moment, Tally
from strategies.running.run import Run

_FIRST_SHAPE_FIGURE = len(FIGURES)
_ROW_SEPARATOR = ord("/")

_settle_marks = inlined(settle_marks)


class Results(NamedTuple):
    figures: Array  # a row per run: FIGURES, then the copies of each shape
    pictures: Array  # a row per run: its last tiling in one line, with a "/" after every row
    tallies: Array  # by Moment and Tally


class _Progress(Record):
    first_seed: Int
    finished: Int
    under_way: Flag
    advance: Int  # the address of that kernel


class _Workspace(NamedTuple):
    progress: _Progress
    live: tuple[Array, ...]  # the memory that a run changes and depends on
    start: tuple[Array, ...]  # and the same as they were at the start
    letters: Array
    tiles: Array


class Series:
    def __init__(self, model: Run) -> None:
        """Takes over a run that has not begun, to repeat it with other seeds."""
        self._model, self._start = model, model.snapshot()
        self._program = model._program
        state = model._engine.state
        live = tuple(raw_bytes(part) for part in (state.status, state.cells, model._memory))
        self._workspace = _Workspace(
            _Progress.new(advance=address_of(stepping.advance, state, self._program)),
            live,
            tuple(part.copy() for part in live),
            shape_letters(model.board.size),
            np.zeros(model.board.rows * (model.board.cols + 1), np.int64),
        )
        self._all_compiled = (
            isinstance(model._strategy, CompiledStrategy) and model.options.start == "form"
        )

    def run(self, seeds: range, stop: Event) -> Results:
        """The results are incomplete if `stop` is set."""
        shapes = len(self._workspace.letters)
        results = Results(
            np.zeros((len(seeds), len(FIGURES) + shapes), np.int64),
            np.zeros((len(seeds), len(self._workspace.tiles)), np.uint8),
            np.zeros((len(Moment), len(Tally), shapes + 1), np.int64),
        )
        progress, run = self._workspace.progress, self._model
        progress.first_seed, progress.finished, progress.under_way = seeds.start, 0, False
        while not stop.is_set():
            if not self._all_compiled and seeds:  # the compiled loop then only records each run
                run.restore(self._start)
                run.seed, progress.under_way = seeds[progress.finished], True
                run.random.stream[:] = Random.seeded(run.seed).stream
                while run.outcome is None and not stop.is_set():
                    run.advance()
            fuel = FUEL_PER_CALL if self._all_compiled else 1
            if not stop.is_set():
                _continue_series(run._engine.state, self._program, self._workspace, results, fuel)
            if progress.finished == len(seeds):
                break
        return results


@kernel
def _continue_series(
    state: State, program: stepping.Program, workspace: _Workspace, results: Results, fuel: int
) -> None:
    status, progress = state.status, workspace.progress
    while fuel > 0 and progress.finished < len(results.figures):
        if not progress.under_way:
            _restart(state, workspace)
        status.fuel = fuel
        call_at(progress.advance, (state, program))
        if status.outcome != Outcome.RUNNING:
            _write_figures(state, results.figures[progress.finished], progress)
            _write_picture(state, results.pictures[progress.finished], workspace)
            _tally_end(state, results.tallies[Moment.END.value])
            _tally_steps(state, results.tallies[Moment.STEPS.value])
            progress.finished, progress.under_way = progress.finished + 1, False
            charge_for_scan(state, len(state.cells))
        fuel = status.fuel - 1


@inlined
def _restart(state: State, workspace: _Workspace) -> None:
    for slot in range(state.status.pairs):
        state.pair_slots[state.pairs[slot]] = 0
    for part in range(len(workspace.live)):
        live, start = workspace.live[part], workspace.start[part]
        copy_memory(live.ctypes.data, start.ctypes.data, len(live))
    progress = workspace.progress
    seed_stream(state.status.stream, progress.first_seed + progress.finished)
    progress.under_way = True


@inlined
def _write_figures(state: State, row: Array, progress: _Progress) -> None:
    status = state.status
    row[0], row[1], row[2] = progress.first_seed + progress.finished, status.outcome, status.steps
    row[3], row[4] = status.defections, status.distinct
    row[5], row[6] = duplicates(state), status.proper_visits
    for shape in range(status.shapes):
        row[_FIRST_SHAPE_FIGURE + shape] = status.copies[shape]


@inlined
def _write_picture(state: State, marks: Array, workspace: _Workspace) -> None:
    """The grid without its top and bottom walls. Its side wall falls where the separators go."""
    width = state.geometry.width
    for index in range(len(marks)):
        square = index + width
        size = as_int64(cell_at(state, square).size)
        workspace.tiles[index] = tile_at(state, square) - width
        if size == WALL:
            marks[index] = OUTSIDE_MARK
        elif size < state.geometry.full_size:
            marks[index] = LOOSE_MARK if size == 1 else NO_LETTER
        else:
            marks[index] = workspace.letters[shape_of(state, orientation_at(state, square))]
    _settle_marks(marks, workspace.tiles, width)
    for index in range(width - 1, len(marks), width):
        marks[index] = _ROW_SEPARATOR


@inlined
def _tally_end(state: State, tallies: Array) -> None:
    status = state.status
    tallies[Tally.DISTINCT.value, status.distinct] += 1
    for shape in range(status.shapes):
        duplicated = duplicates(state) > 0 and has_too_many(state, shape)
        tallies[Tally.COPIES.value, shape] += status.copies[shape]
        tallies[Tally.DUPLICATED.value, shape] += duplicated
        tallies[Tally.MISSING.value, shape] += status.copies[shape] == 0


@inlined
def _tally_steps(state: State, tallies: Array) -> None:
    """Close each shape's last spell, and empty the run's tallies into those of the series."""
    status = state.status
    for distinct in range(status.shapes + 1):
        tallies[Tally.DISTINCT.value, distinct] += status.steps_by_distinct[distinct]
    for shape in range(status.shapes):
        state.steps_with[status.copies[shape], shape] += status.steps
        tallies[Tally.MISSING.value, shape] += state.steps_with[0, shape]
        tallies[Tally.DUPLICATED.value, shape] -= status.excused_steps[shape]
        for copies in range(len(state.steps_with)):
            steps, state.steps_with[copies, shape] = state.steps_with[copies, shape], 0
            tallies[Tally.COPIES.value, shape] += copies * steps
            tallies[Tally.DUPLICATED.value, shape] += steps * (copies > max(status.quota, 1))
