"""Counting without listing: partial packings that leave the same task are merged.

A sweep covers the cells in order. A *state* is one number that holds which cells ahead are already
covered and, in its low bits, the copies used of each piece that has a limit. A *layer* is all the
states that have the same first free cell. Numbers are `int64` until they outgrow it, and then
Python's own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from tilepack.budget import Budget, OutOfRoom
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle
from tilepack.puzzle.symmetry import Symmetry

_SAFE_BITS = 62
_MOST_WAITING_STATES = 12_000_000
_COST_OF_BIG_STATE = 16


class Arrivals(NamedTuple):
    """The placements that lead from the states of one earlier layer to those of this one."""

    layer: int
    sources: Array
    placements: Array
    targets: Array


class Layer(NamedTuple):
    number: int
    states: int
    arrivals: list[Arrivals]
    oldest_needed: int  # no later layer is reached from one before this


class _Field(NamedTuple):
    """Where a state holds the copies of a piece."""

    shift: int
    mask: int
    least: int
    most: int


class _Option(NamedTuple):
    placement: int
    covers: int  # a bit for each cell, counted from the anchor
    copies: list[tuple[_Field, int]]


def count_by_sweep(puzzle: Puzzle, symmetry: Symmetry, budget: Budget) -> int:
    """How many solutions the symmetry leaves unchanged: for the identity, all."""
    for number, piece in enumerate(puzzle.pieces):
        # Of an odd number of copies, one must stay where it is, and so be symmetric itself.
        own = np.flatnonzero(puzzle.piece_of == number)
        images = symmetry.orientations[own]
        if (
            piece.least == piece.most
            and piece.least % 2
            and images[0] in own
            and all(images != own)
        ):
            return 0
    ways = {0: np.ones(1, np.int64)}
    last = 0
    for last, states, arrivals, oldest_needed in sweep(puzzle, symmetry, budget):
        ways[last] = add_up(states, [(a.targets, ways[a.layer][a.sources]) for a in arrivals])
        ways = {number: each for number, each in ways.items() if number >= oldest_needed}
    return int(ways[last].sum())


def add_up(length: int, parts: list[tuple[Array, Array]]) -> Array:
    """Add each part's amounts at its places, without overflow."""
    is_small = all(amounts.dtype != object for _, amounts in parts)
    is_small = is_small and sum(amounts.sum(dtype=float) for _, amounts in parts) < 2**_SAFE_BITS
    sums = np.zeros(length, np.int64 if is_small else object)
    for places, amounts in parts:
        np.add.at(sums, places, amounts.astype(sums.dtype, copy=False))
    return sums


def sweep(puzzle: Puzzle, symmetry: Symmetry, budget: Budget) -> Iterator[Layer]:
    """The layers after the first, whose one state is the empty board. The last has one state too.

    A symmetry folds the board: a placement is made together with all its images, so that only the
    first cell of each family needs covering.
    """
    folded = _Folded(puzzle, symmetry)
    end, shift = len(folded.cells), folded.count_bits
    waiting: dict[int, list[tuple[Array, Arrivals]]] = defaultdict(list)
    states = np.zeros(1, np.int64)
    for number in range(end):
        if number in waiting:
            states, arrivals = _merged(waiting.pop(number))
            oldest = min((a.layer for each in waiting.values() for _, a in each), default=number)
            yield Layer(number, len(states), arrivals, oldest)
        elif number > 0:
            continue
        budget.status = f"Counting: square {number + 1:,} of {end:,}, {len(states):,} states"
        room = _MOST_WAITING_STATES - sum(len(s) for each in waiting.values() for s, _ in each)
        reached, sources, placements = _successors(
            states, folded.options(number), shift, room, budget
        )
        ahead = reached >> shift
        steps = np.bitwise_count(ahead & ~(ahead + 1)).astype(np.int16)
        for step in np.flatnonzero(np.bincount(steps)).tolist():
            chosen = np.flatnonzero(steps == step)
            following = ahead[chosen] >> step << shift | reached[chosen] & (1 << shift) - 1
            arriving = Arrivals(number, sources[chosen], placements[chosen], chosen[:0])
            waiting[number + step].append((following, arriving))
    if end or any(field.least for field in folded.fields.values()):
        yield Layer(end, 1, [folded.complete(*each) for each in waiting[end]], 0)


class _Folded:
    def __init__(self, puzzle: Puzzle, symmetry: Symmetry) -> None:
        self.puzzle, self.symmetry = puzzle, symmetry
        first = image = puzzle.cells
        for _ in range(3):
            image = symmetry.cells[image]
            first = np.minimum(first, image)
        self.cells = np.unique(first)
        self.bit_of = dict(
            zip(puzzle.cells.tolist(), np.searchsorted(self.cells, first).tolist(), strict=True)
        )
        self.offsets = [each.tolist() for each in puzzle.offsets]
        self.fields: dict[int, _Field] = {}
        self.count_bits = 0
        for number, piece in enumerate(puzzle.pieces):
            room = puzzle.area // piece.size
            if piece.least or piece.most < room:
                most = min(piece.most, room)
                mask = (1 << most.bit_length()) - 1
                self.fields[number] = _Field(self.count_bits, mask, piece.least, most)
                self.count_bits += most.bit_length()

    def options(self, number: int) -> list[_Option]:
        anchor, options = int(self.cells[number]), []
        for orientation in range(len(self.offsets)):
            family = [anchor << ORIENTATION_BITS | orientation]
            if not all(cell in self.bit_of for cell in self._cells_of(family[0])):
                continue
            while (image := int(self.symmetry(family[-1]))) != family[0]:
                family.append(image)
            cells = [cell for placement in family for cell in self._cells_of(placement)]
            if family[0] == min(family) and len(set(cells)) == len(cells):
                covers = sum({1 << self.bit_of[cell] - number for cell in cells})
                used = Counter(self.puzzle.piece_of[each & ORIENTATION_MASK] for each in family)
                copies = [(self.fields[p], n) for p, n in used.items() if p in self.fields]
                options.append(_Option(family[0], covers, copies))
        return options

    def complete(self, states: Array, arrivals: Arrivals) -> Arrivals:
        """Keep the arrivals at the full board that have enough of every piece."""
        enough = np.ones(len(states), bool)
        for field in self.fields.values():
            enough &= states >> field.shift & field.mask >= field.least
        sources, placements = arrivals.sources[enough], arrivals.placements[enough]
        return Arrivals(arrivals.layer, sources, placements, np.zeros_like(sources))

    def _cells_of(self, placement: int) -> list[int]:
        anchor = placement >> ORIENTATION_BITS
        return [anchor + offset for offset in self.offsets[placement & ORIENTATION_MASK]]


def _successors(
    states: Array, options: list[_Option], shift: int, room: int, budget: Budget
) -> tuple[Array, Array, Array]:
    """The states that the options lead to, with the source and the placement of each."""
    if max((each.covers.bit_length() for each in options), default=0) + shift > _SAFE_BITS:
        states = states.astype(object)
    none = np.zeros(0, np.int32)
    reached, sources, placements = [states[:0]], [none], [none]
    for placement, covers, copies in options:
        fits = np.flatnonzero(states & covers << shift == 0).astype(np.int32)
        change = covers << shift
        for field, more in copies:
            fits = fits[states[fits] >> field.shift & field.mask <= field.most - more]
            change += more << field.shift
        room -= len(fits) * (_COST_OF_BIG_STATE if states.dtype == object else 1)
        if room < 0:
            raise OutOfRoom
        budget.spend(len(fits))
        if len(fits):
            reached.append(states[fits] + change)
            sources.append(fits)
            placements.append(np.full_like(fits, placement))
    return np.concatenate(reached), np.concatenate(sources), np.concatenate(placements)


def _merged(parts: list[tuple[Array, Arrivals]]) -> tuple[Array, list[Arrivals]]:
    reached = np.concatenate([states for states, _ in parts])
    # The parts are made of sorted runs, which a stable sort merges.
    order = np.argsort(reached, stable=True)
    is_first = np.append(True, reached[order[1:]] != reached[order[:-1]])
    targets = np.empty(len(order), np.int32)
    targets[order] = np.cumsum(is_first) - 1
    by_part = np.split(targets, np.cumsum([len(states) for states, _ in parts]))
    return reached[order[is_first]], [
        arrivals._replace(targets=each) for (_, arrivals), each in zip(parts, by_part, strict=False)
    ]
