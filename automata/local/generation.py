"""A generation: all bid, the winners are carried out, and the restless are listed anew.

No tile's turn in a phase depends on another's in that phase, so threads can share each phase.
"""

from typing import Any, NamedTuple

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, call_at, unsigned
from automata.jit.parallel import prefetch
from automata.jit.randomness import random_bits
from automata.jit.records import Array, Int, Real, Record, Records
from automata.local.bidding import STREAM_SPACING
from automata.local.field import CALM, LISTED, NEW, Bid, Field
from automata.local.sight import is_anchor
from automata.local.tiles import (
    AHEAD,
    beyond,
    fetch_around,
    folded,
    lay,
    lift,
    offset_of,
    orientation_at,
    role_at,
    size_at,
    square_at,
)
from automata.model.events import Kind
from automata.model.outcome import Outcome
from automata.rules.lifecycle import NOWHERE, may_go_on
from automata.rules.recording import NO_SQUARE, log_step, note_tile, report
from automata.rules.state import Cell, Census, Lifecycle, Recorder, Spells, Stage, Status
from automata.rules.tallies import count_tile, is_proper, tally_step
from automata.tables.geometry import LOOSE, Geometry
from automata.tables.orientations import ROLES_PER_ORIENTATION


class Phases(NamedTuple):
    """The addresses of kernels that take a field and a rule's memory, and of that memory."""

    bid: int
    settle: int
    wake: int  # or NOWHERE
    survey: int
    memory: int


class Course(Record):
    """What a snapshot needs beside the grids and the books."""

    sight: Int
    drift: Real
    t: Real
    squares: Int
    marks_passed: Int


@passed_whole
class Books(NamedTuple):
    """The parts of a `State` that count, trace and log. They have one type on any board."""

    status: Status
    life: Lifecycle
    census: Census
    spells: Records[Spells]
    steps_by_distinct: Array
    recorder: Recorder
    trace: Array
    log: Array
    cells: Records[Cell]
    geometry: Geometry
    course: Course
    decay: Array  # a row for each of `decay.marks()`: that generation, the unfinished and the twins


@kernel
def advance(books: Any, field: Field, phases: Phases, busy: int, work: int) -> None:
    """Go on until the run or the fuel ends, `work` tiles have bid, or `busy` tiles are restless."""
    if books.life.outcome == Outcome.RUNNING:
        books.life.stage = Stage.STEPPING
        _judge(books, field)
    while may_go_on(books) and field.lane.restless < busy and work > 0:
        work -= field.lane.restless
        draw_key(books, field)
        call_at(phases.bid, (field, phases.memory))
        call_at(phases.settle, (field, phases.memory))
        relist(books, field, phases)
        end_generation(books, field)


@kernel
def run_phase(field: Field, address: int, memory: int) -> None:
    call_at(address, (field, memory))


@kernel
def draw_key(books: Any, field: Field) -> None:
    stream = field.lane.stream
    stream[0] = as_int64(books.status.stream[0]) + books.life.steps * STREAM_SPACING
    field.terms.key = as_int64(random_bits(stream))


@kernel
def settle(field: Field, _memory: Any) -> None:
    """Carry out each bid that has the highest claim on both its tiles, and clear the claims."""
    lane, last = field.lane, field.lane.restless - 1
    lane.candidates = 0
    for index in range(lane.restless):
        field.candidates[unsigned(lane.candidates)] = field.restless[unsigned(index)]
        lane.candidates += 1
        bid, coming = field.bids[unsigned(index)], field.bids[unsigned(min(index + AHEAD, last))]
        fetch_around(field, coming.first)
        prefetch(field.marks, coming.second)
        prefetch(field.marks, as_int64(coming.first) + coming.shift)
        if bid.priority and _wins(field, bid):
            field.changes.wins += 1
            lift(field, bid.first)
            lift(field, bid.second)
            if bid.leading:
                lay(field, bid.first, bid.leading)
                lay(field, as_int64(bid.first) + bid.shift, bid.trailing)
            else:
                _defect(field, bid.first, bid.shift)


@inlined
def _wins(field: Field, bid: Bid) -> bool:
    """Only the highest bid clears a claim, and the others lose whether they see that or not."""
    first, second = field.marks[bid.first], field.marks[bid.second]
    has_first, has_second = first.claim == bid.priority, second.claim == bid.priority
    if has_first:
        first.claim = 0
    if has_second:
        second.claim = 0
    return has_first & has_second


@inlined
def _defect(field: Field, donor: int, side: int) -> None:
    geometry, orientation = field.geometry, orientation_at(field, donor)
    square = donor + geometry.inside[unsigned(orientation), unsigned(side)]
    role, host_role = (
        role_at(field, square),
        role_at(field, beyond(field, donor, orientation, side)),
    )
    for index in range(geometry.fragments[unsigned(role)]):
        fragment = unsigned(role), unsigned(index)
        lay(field, square + geometry.fragment_offset[fragment], geometry.fragment[fragment])
    direction = geometry.outward[unsigned(orientation), unsigned(side)]
    joined = as_int64(geometry.joining_role[unsigned(host_role), direction])
    host, grown = square - offset_of(field, joined), joined // ROLES_PER_ORIENTATION
    field.changes.defections += 1
    if geometry.size[unsigned(grown)] <= geometry.full_size:
        lay(field, host, grown)
    else:
        field.changes.dissolves += 1
        _scatter(field, host, grown)


@kernel
def _scatter(field: Field, tile: int, orientation: int) -> None:
    first_role = orientation * ROLES_PER_ORIENTATION
    for role in range(first_role, first_role + field.geometry.size[orientation]):
        lay(field, tile + offset_of(field, role), LOOSE)


@kernel
def dissolve(field: Field, squares: Array) -> None:
    """By hand, between generations."""
    for index in range(field.lane.restless):
        field.candidates[index] = field.restless[index]
    field.lane.candidates = field.lane.restless
    for index in range(len(squares)):
        square = squares[index]
        if 1 < size_at(field, square) <= field.geometry.full_size:
            tile = folded(field, square - offset_of(field, role_at(field, square)))
            field.changes.wins += 1
            lift(field, tile)
            _scatter(field, tile, orientation_at(field, tile))


@kernel
def list_every_tile(field: Field) -> None:
    """Make all tiles candidates, and forget their twins."""
    terms, lane = field.terms, field.lane
    lane.candidates = 0
    for row in range(terms.rows):
        for square in range(square_at(field, row, 0), square_at(field, row, terms.cols)):
            is_tile = is_anchor(field, square) & (
                size_at(field, square) <= field.geometry.full_size
            )
            mark = field.marks[unsigned(square)]
            mark.claim = mark.twins = mark.tally = 0
            mark.listing = LISTED if is_tile else CALM
            field.candidates[unsigned(lane.candidates)] = square
            lane.candidates += is_tile


@inlined
def relist(books: Any, field: Field, phases: Phases) -> None:
    if books.recorder.tracing:
        note_new_tiles(books, field)
    if phases.wake != NOWHERE:
        call_at(phases.wake, (field, phases.memory))
    call_at(phases.survey, (field, phases.memory))


@kernel
def note_new_tiles(books: Any, field: Field) -> None:
    """Put them into the trace, and into the state's cells, which a meter reads beside it."""
    for index in range(field.lane.candidates):
        tile = as_int64(field.candidates[index])
        if field.marks[tile].listing == NEW:
            note_tile(books, tile, orientation_at(field, tile))
            first_role, size = role_at(field, tile), size_at(field, tile)
            for role in range(first_role, first_role + size):
                cell = books.cells[folded(field, tile + offset_of(field, role))]
                cell.tile, cell.role, cell.size = tile, role, size


@kernel
def enter_changes(books: Any, field: Field) -> None:
    changes, census, course, full_tiles = field.changes, books.census, books.course, 0
    for shape in range(census.shapes):
        change, changes.copies[shape + 1] = changes.copies[shape + 1], 0
        for _ in range(abs(change)):
            count_tile(books, field.terms.orientation_of[shape], 1 if change > 0 else -1)
        full_tiles += census.copies[shape]
    census.unfinished = course.squares - full_tiles * field.geometry.full_size
    census.twins += changes.twins // 2
    books.status.changes += changes.wins > 0
    books.status.defections += changes.defections
    books.status.dissolves += changes.dissolves
    changes.wins = changes.twins = changes.defections = changes.dissolves = 0


@kernel
def end_generation(books: Any, field: Field) -> None:
    kind = Kind.GENERATION if field.changes.wins else Kind.REJECT
    enter_changes(books, field)
    report(books, kind, NO_SQUARE)
    tally_step(books)
    log_step(books)
    _judge(books, field)


@inlined
def _judge(books: Any, field: Field) -> None:
    life, row = books.life, books.decay[books.course.marks_passed]
    if life.steps == row[0]:
        row[1], row[2] = books.census.unfinished, books.census.twins
        books.course.marks_passed += 1
    if field.lane.restless == 0:
        life.outcome = Outcome.PROPER if is_proper(books) else Outcome.TILED
        life.proper_visits += is_proper(books)
    elif life.steps >= life.limit:
        life.outcome = Outcome.LIMIT
