"""`fit`: a board that looks like a shape, with the solution that proves that a kit fills it."""

from dataclasses import dataclass, replace
from math import floor
from numbers import Real

from automata.model.kit import Kit, required_area
from automata.model.tiling import Tiling
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.support.words import count_of
from strategies.solving import SetSolver
from tilepack.budget import Budget
from tilepack.fit.boards import Candidate, Designer, least_overlap
from tilepack.fit.framing import mirrors_to_keep
from tilepack.fit.masks import Mask
from tilepack.fit.shapes import read_shape
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit
from tilepack.race import SECOND

MOST_SQUARES = 5000

_WORK_FOR_A_BOARD = SECOND // 2
_WORK_FOR_A_ROUND = SECOND


@dataclass(frozen=True)
class Fit:
    """`overlap` is the area that board and shape have in common, over that of their union."""

    board: Tiling
    solution: Packing
    overlap: float

    def _repr_svg_(self) -> str:
        return self.solution._repr_svg_()


def fit(
    shape: StrPath | Mask,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    overlap: float | None = None,
    seed: int = 0,
) -> Fit:
    """A board that looks like `shape`, and that the pieces fill exactly.

    The shape is a picture file, a text drawing, `text:WORD`, a name such as `heart`, or a grid of
    booleans. `overlap` is the least that will do.
    """
    return fit_kit(shape, parse_kit(pieces, one_sided, fixed), seed=seed, overlap=overlap)


def fit_kit(
    shape: StrPath | Mask,
    kit: Kit,
    budget: Budget | None = None,
    seed: int = 0,
    overlap: float | None = None,
    squares: str | None = None,
) -> Fit:
    """Boards get a fixed amount of work each, so the same seed always gives the same one."""
    budget, pieces = budget or Budget(), [each for each in kit.pieces if each.least]
    if not 0 < (area := required_area(pieces)) <= MOST_SQUARES:
        raise InputError(
            f"The pieces that must be placed cover {area:,} squares; fit takes 1 to "
            f"{MOST_SQUARES:,}."
        )
    least = least_overlap(area) if overlap is None else overlap
    if not isinstance(least, Real) or not 0 < least <= 1:
        raise InputError(f"The overlap must be a share from 0 to 1, such as 0.85, not {least!r}.")
    wanted = read_shape(shape, squares)
    designer = Designer(wanted, pieces, checked_seed(seed), budget)
    closest, tried = 0.0, 0
    for mirrors in mirrors_to_keep(wanted.mask):
        for candidates in designer.rounds(mirrors):
            closest = max([closest, *(each.overlap for each in candidates)])
            work = _WORK_FOR_A_ROUND
            for candidate in (each for each in candidates if each.overlap >= least):
                if work <= 0:
                    break
                tried += 1
                budget.status = (
                    f"Solving board {tried:,}, which overlaps by {candidate.overlap:.0%}"
                )
                attempt = replace(budget, work=_WORK_FOR_A_BOARD)
                if found := _solved(candidate, kit, attempt):
                    return found
                budget.spend()
                work -= _WORK_FOR_A_BOARD - attempt.work + SECOND // 100
    raise InputError(_refusal(closest, least, tried))


def _solved(candidate: Candidate, kit: Kit, budget: Budget) -> Fit | None:
    solver = SetSolver(Tiling.empty(candidate.board), kit, budget=budget)
    solution = next(solver.listing(False, 1, False), None)
    return Fit(solver.position.board, solution, candidate.overlap) if solution else None


def _refusal(closest: float, least: float, tried: int) -> str:
    if tried:
        reason = f"they filled none of the {count_of(tried, 'closest board')}"
    elif closest:
        reason = (
            f"the closest board overlaps it by {floor(100 * closest)}%, and {least:.0%} is wanted "
            "(see --overlap)"
        )
    else:
        reason = "no board like it has their area, colouring and holes"
    return f"The shape is too thin for these pieces: {reason}."
