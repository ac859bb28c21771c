"""The compiled loop of every search: fill the squares along a path, and back up at a dead end.

Each step of the path has up to four neighbours that are filled before it. The colours of the first
two select a list of the fits that match both. Colour 0 stands for any colour, so the same table
serves a step with fewer neighbours, and one that may mismatch either of the two.
"""

from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, unsigned
from automata.jit.records import Array, Flag, Int, Record, Records, UInt8, UInt16, UInt32

ANY_COLOUR = 0
END = 0
"""The kind of the fit that ends a list. It is always in stock."""
EMPTY_LIST = 0


class Fit(Record):
    """A kind of piece in one rotation."""

    colours: UInt32  # a byte a side
    kind: UInt16
    rotation: UInt8
    favoured: UInt8  # how many of its sides count towards a quota


class Step(Record):
    table: UInt32  # where its lists begin in `Tree.lists`
    sources: Annotated[Array, np.uint16, 4]  # by neighbour: its side's place in `Tree.sides`
    facing: Annotated[Array, np.uint8, 4]  # by neighbour: our side that touches it
    neighbours: UInt8
    may_mismatch: UInt8  # a bit a neighbour
    waived: UInt8  # a bit for each of the first two neighbours: the present list mismatches it
    allowance: UInt16  # the most mismatches on the board after this step
    quota: UInt16  # the fewest favoured sides after this step
    mismatches: UInt16  # before this step
    favoured: UInt16  # before this step
    chosen: UInt32  # the fit that lies here


class Progress(Record):
    depth: Int
    next_fit: Int
    nodes: Int
    solutions: Int
    is_exhausted: Flag
    is_plain: Flag  # no slips, quotas or third neighbours: every fit in a list will do


class Tree(NamedTuple):
    steps: Records[Step]  # one for each empty square, and one for the full board
    fits: Records[Fit]
    lists: Array  # by table and two colours: where a list begins in `fits`
    stock: Array  # by kind
    shown: Array  # by depth: the colours of the fit. Those of pre-placed pieces follow
    sides: Array  # the same memory, a byte a side
    colours: int
    most_per_piece: int  # mismatches


@kernel
def explore(tree: Tree, progress: Progress, fuel: int, stop_at_solution: bool) -> None:
    """Go on for `fuel` placements at most."""
    if progress.is_plain:  # with a constant, the compiler drops the checks from this copy
        _explore(tree, progress, fuel, stop_at_solution, False)
    else:
        _explore(tree, progress, fuel, stop_at_solution, True)


@inlined
def _explore(
    tree: Tree, progress: Progress, fuel: int, stop_at_solution: bool, checked: bool
) -> None:
    steps, fits, stock = tree.steps, tree.fits, tree.stock
    depth, at = progress.depth, progress.next_fit
    progress.nodes += fuel
    while True:
        at = _next_in_stock(tree, at)
        step, fit = steps[unsigned(depth)], fits[unsigned(at)]
        if fit.kind == END:
            if checked and _waive_more(tree, step):
                at = _list_of(tree, step, step.waived)
            elif depth == 0:
                progress.is_exhausted = True
                break
            else:
                depth -= 1
                at = as_int64(steps[unsigned(depth)].chosen)
                stock[fits[unsigned(at)].kind] += 1
                at += 1
        elif checked and not _admit(tree, step, fit, steps[unsigned(depth + 1)]):
            at += 1
        elif fuel == 0:
            break
        else:
            fuel -= 1
            stock[fit.kind] -= 1
            step.chosen = at
            tree.shown[unsigned(depth)] = fit.colours
            depth += 1
            at = _list_of(tree, steps[unsigned(depth)], 0)
            if depth == len(steps) - 1:
                progress.solutions += 1
                if stop_at_solution:
                    break
    progress.nodes -= fuel
    progress.depth, progress.next_fit = depth, at


@inlined
def _next_in_stock(tree: Tree, at: int) -> int:
    """Most pieces are on the board. Passing over three at a time takes fewer branches."""
    while _stock_of(tree, at) | _stock_of(tree, at + 1) | _stock_of(tree, at + 2) == 0:
        at += 3
    first, second = _stock_of(tree, at), _stock_of(tree, at + 1)
    return at + (first == 0) + (first | second == 0)


@inlined
def _stock_of(tree: Tree, at: int) -> int:
    return as_int64(tree.stock[tree.fits[unsigned(at)].kind])


@inlined
def _list_of(tree: Tree, step: Step, waived: int) -> int:
    first = ANY_COLOUR if waived & 1 else as_int64(tree.sides[step.sources[0]])
    second = ANY_COLOUR if waived & 2 else as_int64(tree.sides[step.sources[1]])
    return as_int64(tree.lists[unsigned(as_int64(step.table) + first * tree.colours + second)])


@inlined
def _waive_more(tree: Tree, step: Step) -> bool:
    """Turn to the fits that mismatch the first neighbour, then the second, then both."""
    spare = _spare_mismatches(tree, step)
    if spare > 0:
        for waived in range(as_int64(step.waived) + 1, 4):
            if waived & as_int64(step.may_mismatch) == waived and count_bits(waived) <= spare:
                step.waived = waived
                return True
    step.waived = 0
    return False


@inlined
def _admit(tree: Tree, step: Step, fit: Fit, following: Step) -> bool:
    """Whether the fit keeps to the allowance and the quota. The totals go to the next step."""
    mismatched = 0
    if step.waived or step.neighbours > 2:
        for index in range(step.neighbours):
            colour = as_int64(fit.colours) >> 8 * as_int64(step.facing[index]) & 0xFF
            mismatched |= (colour != tree.sides[step.sources[index]]) << index
        if mismatched & 3 != step.waived or mismatched & ~as_int64(step.may_mismatch):
            return False  # an earlier list had it, or the frame would break
    mismatches: int = count_bits(mismatched)
    following.mismatches = step.mismatches + mismatches
    following.favoured = step.favoured + fit.favoured
    return mismatches <= _spare_mismatches(tree, step) and following.favoured >= step.quota


@inlined
def _spare_mismatches(tree: Tree, step: Step) -> int:
    return min(as_int64(step.allowance) - as_int64(step.mismatches), tree.most_per_piece)
