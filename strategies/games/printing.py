"""What goes on paper: a position with its answer, or a class's challenges with their key."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from automata.model.kit import ANY, Kit, Motion, Piece, merged
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.checks import MAX_SEED
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.support.words import count_of
from automata.tables.shapes import Squares, shapes
from automata.text.reading import Board
from strategies.games.challenges import Challenge, ChallengeName, make_challenge
from tilepack.api import SetSolver
from tilepack.budget import Budget, OutOfBudget
from tilepack.paper.figures import Figure, figure_of
from tilepack.paper.pages import Sheet
from tilepack.paper.worksheets import write_worksheets
from tilepack.plan.planning import Planner
from tilepack.puzzle.numbering import check_flat

MOST_SQUARES = 50_000

_MOST_REPEATS = 50
_LIBERTIES: dict[Motion, str] = {
    "flip": "You may turn them, and turn them over.",
    "turn": "You may turn them, but not turn them over.",
    "slide": "You may not turn them.",
}


class Answered(NamedTuple):
    """A position with a solution, or else with the `verdict` that says why it has none."""

    kit: Kit
    board: Squares
    placed: Sequence[Squares]
    to_place: list[Piece]
    solution: Sequence[Squares] = ()
    verdict: str = ""


def save_worksheet(position: Tiling, kit: Kit, path: StrPath, budget: Budget) -> None:
    sheet = position_sheet(answered(position, kit, budget))
    replace(budget, seconds=inf).spend()  # if it was cancelled, save nothing
    write_worksheets([sheet], path, "")


def save_challenge_sheets(challenges: Sequence[Challenge], path: StrPath, budget: Budget) -> None:
    write_worksheets(_challenge_sheets(challenges, budget), path, "")


def answered(board: Board, kit: Kit, budget: Budget, squares: str | None = None) -> Answered:
    """A finished position is the answer to its own empty board."""
    if isinstance(board, Tiling) and _is_finished(board, kit):
        check_flat(board)
        return _from_finished(kit, board, [tile.squares for tile in board.tiles])
    solver = SetSolver(board, kit, squares=squares, budget=budget)
    given = solver.position.given
    asked = Answered(kit, _squares_of(given), _pieces_on(given), solver.pieces)
    if (solution := next(solver.listing(False, 1, False), None)) is None:
        reason = f": {solver.obstacle}" if solver.obstacle else ""
        verdict = solver.shortfall(0) if solver.stopped else f"There is no solution{reason}."
        return asked._replace(verdict=verdict)
    if asked.placed and all(len(piece) == 1 for piece in solution.pieces):
        return _from_finished(kit, given, [*asked.placed, *solution.pieces])
    return asked._replace(solution=solution.pieces)


def position_sheet(puzzle: Answered) -> Sheet:
    some = "some of " * any(piece.most > piece.least for piece in puzzle.to_place)
    verb = "Fit {}these pieces into" if puzzle.kit.gaps else "Use {}these pieces to fill"
    task = f"{verb.format(some)} the white squares. {_LIBERTIES[puzzle.kit.motion]}"
    board, pieces = figure_of(puzzle.board, (), puzzle.placed), _piece_figures(puzzle.to_place)
    answer = [] if puzzle.verdict else [figure_of(puzzle.board, puzzle.solution, puzzle.placed)]
    return Sheet("Fill the board", task, board, pieces, answer, verdict=puzzle.verdict)


def class_sheets(
    name: ChallengeName, copies: int, budget: Budget, board: Tiling, kit: Kit
) -> list[Sheet]:
    """For the seeds from the name's onwards, but for any that repeats an earlier challenge."""
    found = dict[object, Challenge]()
    with suppress(OutOfBudget):
        for seed in range(name.seed, name.seed + 2 * copies + _MOST_REPEATS):
            budget.status = f"Making challenge {len(found) + 1:,} of {copies:,}"
            made = make_challenge(name._replace(seed=seed & MAX_SEED), budget, board, kit)
            found.setdefault((made.start, frozenset(made.kit.pieces)), made)
            if len(found) == copies:
                return _challenge_sheets(list(found.values()), budget)
    limit = "in the time" if budget.seconds_left < 0 else "on this board"
    raise InputError(f"Only {count_of(len(found), 'different challenge')} could be made {limit}.")


def _challenge_sheets(challenges: Sequence[Challenge], budget: Budget) -> list[Sheet]:
    """With more than one, each has a number by which to find it in the key."""
    sheets = []
    for number, challenge in enumerate(challenges, 1):
        is_tangle = not challenge.start.loose
        sheet = _tangle_sheet(challenge, budget) if is_tangle else _gap_sheet(challenge)
        label = f"No. {number}" * (len(challenges) > 1)
        task, (first, *steps) = f"{label}. {sheet.task}".removeprefix(". "), sheet.answer
        answer = [first._replace(caption=label), *steps]
        sheets.append(sheet._replace(task=task, answer=answer, name=str(challenge.name)))
    return sheets


def _gap_sheet(challenge: Challenge) -> Sheet:
    start, kit, placed = challenge.start, challenge.kit, _pieces_on(challenge.start)
    added = [tile.squares for tile in challenge.solution.tiles if tile.squares not in placed]
    solution = [tile for tile in added if len(tile) > 1 or not kit.gaps]
    return position_sheet(Answered(kit, _squares_of(start), placed, kit.left_for(start), solution))


def _tangle_sheet(challenge: Challenge, budget: Budget) -> Sheet:
    """With the missing shapes, and an empty board for each move."""
    start, board = challenge.start, _squares_of(challenge.start)
    plan = Planner(start, None, "any").search(budget)
    budget.spend()  # a plan that was cut short may be too long
    marked = [start.duplicated(), *(move.after for move in plan.moves)]
    steps = []
    for number, (tiling, tiles) in enumerate(zip(plan.tilings, marked, strict=True)):
        shaded = [tile.squares for tile in tiles]
        plain = [tile for tile in _pieces_on(tiling) if tile not in shaded]
        steps.append(figure_of(board, plain, shaded, f"Move {number}" * (number > 0)))
    missing = [shapes(start.size)[name] for name, copies in start.shapes.items() if not copies]
    pieces = _piece_figures(Piece.of(each, 1, 1) for each in missing)
    blanks = [figure_of(board, caption=step.caption) for step in steps[1:]]
    task = (
        "The grey shapes repeat. A move cuts two touching tiles into two others of that size. "
        f"Bring in the missing shapes and lose none, in {count_of(len(blanks), 'move')}."
    )
    return Sheet("Untangle", task, steps[0], pieces + blanks, steps)


def _is_finished(board: Tiling, kit: Kit) -> bool:
    """Among pieces of mixed sizes, and with no kit to say otherwise, one square is a piece too."""
    is_mixed = kit.is_default and not kit.gaps and len(set(map(len, _pieces_on(board)))) > 1
    return board.loose <= is_mixed


def _from_finished(kit: Kit, board: Tiling, tiles: list[Squares]) -> Answered:
    pieces = merged(Piece.of(tile, 1, 1, kit.motion) for tile in tiles)
    return Answered(kit, _squares_of(board), (), pieces, tiles)


def _pieces_on(tiling: Tiling) -> list[Squares]:
    return [tile.squares for tile in tiling.tiles if len(tile.squares) > 1]


def _piece_figures(pieces: Iterable[Piece]) -> list[Figure]:
    """Each lies flat, with a grid on it, and those of one height share a row."""
    figures = []
    for piece in sorted(pieces):
        flat = min(piece.orientations, key=lambda squares: squares[-1][0])
        figure = figure_of(flat)._replace(white=[flat])
        figures += [figure] * piece.least
        if spare := piece.most - piece.least:
            many = "any number" if piece.most > ANY // 2 else f"up to {spare:,}"
            figures.append(figure._replace(caption="optional" if spare == 1 else many))
    return sorted(figures, key=lambda figure: (figure.extent[0], len(figure.empty)))


def _squares_of(tiling: Tiling) -> Squares:
    if tiling.squares > MOST_SQUARES:
        raise InputError(f"The board has {tiling.squares:,} squares; print takes {MOST_SQUARES:,}.")
    return tuple((row, col) for row, col in np.argwhere(tiling.grid != OUTSIDE).tolist())
