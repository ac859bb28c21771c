"""Many runs that differ only in their seeds, made and tallied inside one compiled loop."""

from itertools import product
from threading import Event
from typing import NamedTuple

import numpy as np

from automata.engine import FUEL_PER_CALL
from automata.jit.compiled import address_of, inlined, kernel
from automata.jit.intrinsics import as_int64, call_at
from automata.jit.records import Array, Flag, Int, Record, raw_bytes
from automata.model.lettering import (
    LOOSE_MARK,
    NO_LETTER,
    OUTSIDE_MARK,
    settle_marks,
    shape_letters,
)
from automata.model.outcome import Outcome
from automata.rules.lifecycle import Program, advance, refuel, restart
from automata.rules.recording import charge_for_scan
from automata.rules.state import STARTING_FIELDS, WALL, State
from automata.rules.tallies import Tallies, collect_steps, duplicates, shape_of, tally_position
from automata.rules.tiles import cell_at, orientation_at, tile_at
from strategies.running.results import FIGURES, Moment, Tally, TallyName
from strategies.running.run import Run

_FIRST_SHAPE_FIGURE = len(FIGURES)
_ROW_SEPARATOR = ord("/")

_settle_marks = inlined(settle_marks)


class Results(NamedTuple):
    figures: Array  # a row per run: FIGURES, then the copies of each shape
    pictures: Array  # a row per run: its last tiling in one line, with a "/" after every row
    end: Tallies
    steps: Tallies

    def tallies(self) -> dict[TallyName, Array]:
        return {
            (moment, tally): getattr(getattr(self, moment), tally)
            for moment, tally in product(Moment, Tally)
        }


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
    scratch: Array


class Series:
    def __init__(self, model: Run) -> None:
        """Takes over a run that has not begun, to repeat it with other seeds."""
        self._model, self._start = model, model.snapshot()
        self._stepper = stepper = model.stepper
        self._program, state = stepper.program, stepper.engine.state
        live = tuple(map(raw_bytes, (*state[: len(STARTING_FIELDS)], stepper.memory)))
        self._workspace = _Workspace(
            _Progress.new(advance=address_of(advance, state, self._program)),
            live,
            tuple(part.copy() for part in live),
            shape_letters(model.board.size),
            *np.zeros((2, model.board.rows * (model.board.cols + 1)), np.int64),
        )
        self._all_compiled = stepper.is_compiled and model.options.start == "form"

    def run(self, seeds: range, stop: Event) -> Results:
        """The results are incomplete if `stop` is set."""
        shapes = len(self._workspace.letters)
        results = Results(
            np.zeros((len(seeds), len(FIGURES) + shapes), np.int64),
            np.zeros((len(seeds), len(self._workspace.tiles)), np.uint8),
            *(Tallies(*np.zeros((len(Tally), shapes + 1), np.int64)) for _ in Moment),
        )
        progress, run = self._workspace.progress, self._model
        progress.first_seed, progress.finished, progress.under_way = seeds.start, 0, False
        while not stop.is_set():
            if not self._all_compiled and seeds:  # the compiled loop then only records each run
                run.restore(self._start)
                run.reseed(seeds[progress.finished])
                progress.under_way = True
                while run.outcome is None and not stop.is_set():
                    run.advance()
            fuel = FUEL_PER_CALL if self._all_compiled else 1
            if not stop.is_set():
                state = self._stepper.engine.state
                _continue_series(state, self._program, self._workspace, results, fuel)
            if progress.finished == len(seeds):
                break
        return results


@kernel
def _continue_series(
    state: State, program: Program, workspace: _Workspace, results: Results, fuel: int
) -> None:
    progress = workspace.progress
    while fuel > 0 and progress.finished < len(results.figures):
        if not progress.under_way:
            restart(state, workspace.live, workspace.start, progress.first_seed + progress.finished)
            progress.under_way = True
        refuel(state, fuel)
        call_at(progress.advance, (state, program))
        if state.life.outcome != Outcome.RUNNING:
            _write_figures(state, results.figures[progress.finished], progress)
            _write_picture(state, results.pictures[progress.finished], workspace)
            tally_position(state, results.end)
            collect_steps(state, results.steps)
            progress.finished, progress.under_way = progress.finished + 1, False
            charge_for_scan(state, len(state.cells))
        fuel = state.status.fuel - 1


@inlined
def _write_figures(state: State, row: Array, progress: _Progress) -> None:
    life = state.life
    row[0], row[1], row[2] = progress.first_seed + progress.finished, life.outcome, life.steps
    row[3], row[4] = state.status.defections, state.census.distinct
    row[5], row[6] = duplicates(state), life.proper_visits
    for shape in range(state.census.shapes):
        row[_FIRST_SHAPE_FIGURE + shape] = state.census.copies[shape]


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
    _settle_marks(marks, workspace.tiles, workspace.scratch, width)
    for index in range(width - 1, len(marks), width):
        marks[index] = _ROW_SEPARATOR
