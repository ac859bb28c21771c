"""`fit`: a board that looks like a shape, with the solution that proves that a kit fills it."""

from dataclasses import dataclass, replace
from math import floor
from numbers import Real

from automata.model.kit import Kit, required_area
from automata.model.tiling import Tiling
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import StrPath
from tilepack.budget import Budget
from tilepack.fit.boards import Candidate, Designer, least_overlap
from tilepack.fit.framing import mirrors_to_keep
from tilepack.fit.masks import Mask
from tilepack.fit.shapes import read_shape
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit
from tilepack.race import SECOND
from tilepack.solver import Solver

MOST_SQUARES = 50_000

_WORK_FOR_A_BOARD, _WORK_FOR_A_SQUARE, _WORK_TO_SET_UP = SECOND // 10, 800, SECOND // 500
_BOARDS_THAT_MAY_RESIST = 6
"""Each ends a round, as do many that fail at once, since the next round's are smoother."""

_FEW_PIECES = 12
_LEAST_SHARE_OF_ITS_BOX = 0.05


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
    variants, tried = read_shape(shape, squares), 0
    if (share := variants[-1].mask.mean()) < _LEAST_SHARE_OF_ITS_BOX:
        raise InputError(f"The shape is too thin: it covers {share:.1%} of the box around it.")
    designer = Designer(pieces, least, checked_seed(seed), budget)
    aims = [(each, mirrors) for each in variants for mirrors in mirrors_to_keep(each.mask)]
    work = _WORK_FOR_A_BOARD + area * _WORK_FOR_A_SQUARE
    for wanted, mirrors in aims:
        left = work * _BOARDS_THAT_MAY_RESIST / len(aims)
        for candidates in designer.rounds(wanted, mirrors):
            end_of_round = left - work
            for candidate in candidates:
                tried += 1
                budget.status = f"Solving board {tried:,}, with {candidate.overlap:.0%} overlap"
                attempt = replace(budget, work=work)
                if found := _solved(candidate, kit, attempt, seed):
                    return found
                budget.spend()
                left -= work - attempt.work + _WORK_TO_SET_UP
                if left <= end_of_round:
                    break
            if left <= 0:
                break
    raise InputError(_refusal(designer.closest, least, tried))


def _solved(candidate: Candidate, kit: Kit, budget: Budget, seed: int) -> Fit | None:
    """Without a seed the solver may search to the end, which is quickest for a few pieces."""
    is_few = seed == 0 and len(kit.pieces) <= _FEW_PIECES
    solver = Solver(
        Tiling.empty(candidate.board), kit, budget=budget, seed=None if is_few else seed
    )
    solution = next(solver.solutions(), None)
    return Fit(solver.position.board, solution, candidate.overlap) if solution else None


def _refusal(closest: float, least: float, tried: int) -> str:
    if closest and not tried:
        return (
            f"The shape is too thin for these pieces to overlap it by {least:.0%}; take more "
            f"pieces, or allow --overlap {floor(100 * closest - 0.5) / 100:g}."
        )
    return "The pieces filled no board like this shape, which may be too thin for them."
