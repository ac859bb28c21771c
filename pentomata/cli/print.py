"""`pentomata print`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from automata.support.errors import InputError
from automata.support.files import read_standard_input, reserve
from automata.support.words import count_of
from pentomata.cli import options

if TYPE_CHECKING:
    from automata.model.kit import Kit
    from automata.text.reading import Board
    from strategies.games.printing import Answered

_POSITION_HELP = f"{options.BOARD_HELP} By default 6x10."
_OUTPUT_HELP = "A .pdf, or with --cut also .svg or .dxf."
_SQUARE_HELP = "The side of a square, from 2 to 100. By default what suits the page; 15 with --cut."
_CHALLENGE_HELP = "Print a challenge on this board, such as finish:medium, untangle or small:4."
_COPIES_HELP = "So many different challenges, with one key."
_CUT_HELP = "Write the solution's edges for a laser cutter, and no worksheet."
_TRAY_HELP = "Also cut a frame this wide, and a base."
_KERF_HELP = "Cut each part by itself, allowing for a beam this wide."
_TIME_HELP = "Give up the search for each answer after this long."

_CUT_SQUARE, _LONGEST_TITLE = 15.0, 100


def command(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)],
    position: Annotated[str, Argument(help=_POSITION_HELP, show_default=False)] = "6x10",
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
    title: Annotated[str, Option(metavar="TEXT", help="Up to 100 characters.")] = "",
    square: Annotated[float | None, Option(metavar="MM", help=_SQUARE_HELP)] = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of a worksheet.")] = "a4",
    challenge: Annotated[str | None, Option(metavar="NAME", help=_CHALLENGE_HELP)] = None,
    copies: Annotated[int | None, Option(metavar="N", min=1, max=200, help=_COPIES_HELP)] = None,
    cut: Annotated[bool, Option("--cut", help=_CUT_HELP)] = False,
    tray: Annotated[float | None, Option(metavar="MM", help=_TRAY_HELP)] = None,
    kerf: Annotated[float | None, Option(metavar="MM", help=_KERF_HELP)] = None,
    time: Annotated[float, Option(metavar="SECONDS", help=_TIME_HELP)] = 60,
    squares: options.Squares = None,
) -> None:
    """Make a worksheet with its answer, or a file for a laser cutter, in true millimetres.

    A finished tiling gives the worksheet of its empty board. Limits: a board of 50,000 squares,
    and 500 pages.
    """
    from automata.support.checks import check_time
    from automata.text.notes import tell
    from pentomata.cli.progress import status_line
    from strategies.games import printing
    from strategies.games.challenges import ChallengeName
    from tilepack.budget import Budget
    from tilepack.paper.pages import paper_size
    from tilepack.paper.worksheets import write_worksheets
    from tilepack.puzzle.position import Position

    _check_together(cut, challenge, copies, tray, kerf)
    _check_length("--square", square, 2, 100)
    _check_length("--tray", tray, 1, 100)
    _check_length("--kerf", kerf, 0, (square or _CUT_SQUARE) / 4)
    if not cut and output.suffix.lower() in (".svg", ".dxf"):
        raise InputError(f"A worksheet is a PDF; add --cut to write {output} for a laser cutter.")
    reserve(output, ".pdf", *[".svg", ".dxf"] * cut)
    check_time(time)
    paper_size(paper)
    if len(title) > _LONGEST_TITLE:
        raise InputError(f"The title has {len(title):,} characters; the limit is {_LONGEST_TITLE}.")
    board, kit = _board_and_kit(position, pieces, one_sided, fixed, gaps, squares)
    budget = Budget(time * (copies or 1))
    with status_line(lambda: budget.status):
        if challenge:
            name = ChallengeName.parse(challenge)
            start = Position(board, kit, kit.check, squares=squares).board
            sheets = printing.class_sheets(name, copies or 1, budget, start, kit)
        else:
            puzzle = printing.answered(board, kit, budget, squares)
            sheets = [] if cut else [printing.position_sheet(puzzle)]
    if cut:
        _write_cuts(puzzle, output, title, square or _CUT_SQUARE, tray, kerf)
        return
    pages, square = write_worksheets(sheets, output, title, paper, square)
    if verdict := sheets[0].verdict:
        tell([f"{verdict} The answer page says so."])
    print(f"Saved {output}: {count_of(pages, 'page')}, with squares of {square:g} mm.")


def _check_together(
    cut: bool, challenge: str | None, copies: int | None, tray: float | None, kerf: float | None
) -> None:
    if not cut and (tray, kerf) != (None, None):
        raise InputError(f"{'--kerf' if tray is None else '--tray'} needs --cut.")
    if copies and not challenge:
        raise InputError("--copies makes different challenges, so it needs --challenge.")
    if cut and challenge:
        raise InputError("--challenge makes worksheets, so it cannot go with --cut.")


def _check_length(flag: str, length: float | None, least: float, most: float) -> None:
    if length is not None and not least <= length <= most:
        raise InputError(f"{flag} must be from {least:g} to {most:g} mm, not {length:g}.")


def _board_and_kit(
    position: str, pieces: str | None, one_sided: bool, fixed: bool, gaps: bool, squares: str | None
) -> tuple[Board, Kit]:
    """Without a list of pieces, the tiles tell their size, or an empty board's area its set."""
    from automata.tables.limits import DEFAULT_SIZE, SIZES
    from automata.text.named_boards import NAMED_BOARDS, named_board
    from automata.text.reading import read_board
    from tilepack.api import kit_for
    from tilepack.puzzle.pieces import parse_kit

    if pieces is None and not named_board(position):
        sets = {each.line().count("."): each.size for each in NAMED_BOARDS.values()}
        text = read_standard_input() + "\n" if position == "-" else position
        for size in None, *range(DEFAULT_SIZE + 1, SIZES[-1] + 1):
            with suppress(InputError):
                tiling = read_board(text, size, squares=squares, large=True)
                is_for_a_set = tiling.loose == tiling.squares and tiling.squares in sets
                size = sets[tiling.squares] if is_for_a_set else tiling.size
                return tiling, parse_kit(None, one_sided, fixed, gaps, size=size)
        position = text
    return position, kit_for(position, pieces, one_sided, fixed, gaps)


def _write_cuts(
    puzzle: Answered, path: Path, title: str, square: float, tray: float | None, kerf: float | None
) -> None:
    from tilepack.paper.cut_files import write_cuts
    from tilepack.paper.cutting import separate_strokes, shared_strokes

    if puzzle.verdict:
        raise InputError(f"{puzzle.verdict.removesuffix('.')}, so there is nothing to cut.")
    pieces = [*puzzle.placed, *puzzle.solution]
    if kerf is None:
        strokes = shared_strokes(puzzle.board, pieces, square, tray)
    else:
        strokes = separate_strokes(puzzle.board, pieces, square, tray, kerf)
    width, height = write_cuts(strokes, path, title)
    print(f"Saved {path}: {count_of(len(strokes), 'stroke')} within {width:g} by {height:g} mm.")
