"""`pentomata show`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.model.rules import Rules
from automata.support.files import reserve
from automata.support.words import count_of
from automata.tables.limits import LARGE_SIZES, SIZES
from pentomata.cli import options

if TYPE_CHECKING:
    from automata.model.kit import Kit
    from automata.model.moves import Move
    from automata.model.tiling import Tiling
    from automata.tables.shapes import Square

_PIECES_HELP = "Check it against this list, as given to solve. Sets of size 9 to 12 need none."
_SIZE_HELP = "The squares in a full tile, from 2 to 12; by default 5."


def show(
    tiling: options.GivenBoard,
    pairs: Annotated[bool, Option("--pairs", help="Picture every pair move.")] = False,
    pieces: Annotated[str | None, Option(metavar="NAME[=COUNT],...", help=_PIECES_HELP)] = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
    size: Annotated[int | None, Option(metavar="K", help=_SIZE_HELP)] = None,
    moves: options.Moves = "any",
    wrap: Annotated[str | None, options.option_for("wrap")] = None,
    squares: options.Squares = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Check and describe a tiling, or a solution of solve."""
    from automata.text.reading import read_board
    from pentomata.cli.output import describe_kit_on, describe_shapes, print_json, print_tiling
    from pentomata.saving import TILING_SUFFIXES, save
    from tilepack.puzzle.pieces import parse_kit

    reserve(output, *TILING_SUFFIXES, is_position=True)
    manner = one_sided, fixed, gaps
    kit = parse_kit(pieces, *manner) if pieces else None
    if kit and size is None:
        size = min(max(kit.largest, SIZES[0]), LARGE_SIZES[-1])
    position = read_board(tiling, size, squares=squares, wrap=wrap, large=not pairs, huge=not pairs)
    if position.size in LARGE_SIZES:  # whose pieces' holes are gaps, unless the board has them
        kit = replace(kit or parse_kit(None, *manner, size=position.size), gaps=True)
    elif not kit and any(manner):
        kit = parse_kit(None, *manner, size=position.size)
    rules = Rules(size=min(position.size, SIZES[-1]), moves=moves, wrap=position.wrap)
    if output:
        save(position, output)
    listed = _moves_of(position, rules) if pairs else []
    if json:
        facts = _facts(position) | (_kit_facts(kit, position) if kit else {})
        print_json(facts | ({"moves": list(map(_move_facts, listed))} if pairs else {}))
        return
    print_tiling(position)
    if kit:
        print(f"\n{describe_kit_on(kit, position)}")
    else:
        print(f"\n{_verdict(position)}\n{describe_shapes(position)}")
    if pairs:
        _print_moves(listed, position)


def _moves_of(tiling: Tiling, rules: Rules) -> list[Move]:
    from automata.automaton import Automaton

    return sorted(Automaton(tiling, 0, rules).moves(), key=lambda move: (-move.gain, move.before))


def _facts(tiling: Tiling) -> dict[str, object]:
    facts = {"tiling": tiling.line(), "squares": tiling.squares, "tiles": tiling.full_tiles}
    keys = "loose", "distinct", "duplicates", "proper", "shapes"
    wrap = ["wrap"] * (tiling.wrap != "none")
    return facts | {key: getattr(tiling, key) for key in (*keys, *wrap)}


def _kit_facts(kit: Kit, tiling: Tiling) -> dict[str, object]:
    faults = kit.faults_on(tiling)
    kinds = {"missing": faults.missing, "duplicated": faults.surplus, "foreign": faults.foreign}
    named = {kind: [piece.name for piece in pieces] for kind, pieces in kinds.items()}
    return {"solved": not any(faults), **named}


def _move_facts(move: Move) -> dict[str, object]:
    before, after = ([tile.squares for tile in tiles] for tiles in (move.before, move.after))
    return {"before": before, "after": after, "gain": move.gain}


def _verdict(tiling: Tiling) -> str:
    full = tiling.full_tiles
    counts = f"{count_of(tiling.squares, 'square')}, {count_of(full, 'full tile')}"
    if tiling.complete:
        return f"A {'proper' if tiling.proper else 'degenerate'} tiling: {counts}."
    verdict = f"Not a tiling yet: {counts}, {tiling.loose:,} loose"
    if unfinished := tiling.squares - tiling.loose - full * tiling.size:
        verdict += f", {unfinished:,} in tiles of fewer than {tiling.size} (see --size)"
    return verdict + "."


def _print_moves(moves: list[Move], tiling: Tiling) -> None:
    from automata.model.moves import describe_move

    pairs = len({move.before for move in moves})
    print(f"\n{count_of(pairs, 'movable pair')}, {count_of(len(moves), 'move')}.")
    for move in moves:
        row, col = move.before[0].squares[0]
        print(f"\nAt {row + 1},{col + 1}: {describe_move(move)}, duplicates {-move.gain:+}")
        for before, after in zip(*_sketches(move, tiling), strict=True):
            print(f"  {before}   {after}".rstrip())


def _sketches(move: Move, tiling: Tiling) -> Iterator[list[str]]:
    """Before and after, with the first tile in capitals and the second in small letters."""
    places = _in_one_piece({square for tile in move.before for square in tile.squares}, tiling)
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*places.values(), strict=True))
    for tiles in move.before, move.after:
        one, other = (str(tile.shape)[0] for tile in tiles)
        marks = {places[square]: one for square in tiles[0].squares}
        marks |= {places[square]: other.lower() for square in tiles[1].squares}
        yield [" ".join(marks.get((row, col), " ") for col in cols) for row in rows]


def _in_one_piece(squares: set[Square], tiling: Tiling) -> dict[Square, Square]:
    """Where to draw each square. A pair can reach over half way round a wrapped board."""
    from automata.tables.shapes import neighbours

    reached = [min(squares)]
    places = {reached[0]: reached[0]}
    for place in reached:
        for near in neighbours(place):
            if (square := tiling.surface.fold(*near)) in squares and square not in places:
                places[square] = near
                reached.append(near)
    return places
