"""`pentomata show`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.model.rules import Rules
from automata.support.words import count_of
from pentomata.cli import options

if TYPE_CHECKING:
    from automata.model.moves import Move
    from automata.model.tiling import Tile, Tiling


def show(
    tiling: options.GivenBoard,
    pairs: Annotated[bool, Option("--pairs", help="Picture every pair move.")] = False,
    size: Annotated[int | None, options.option_for("size")] = None,
    moves: options.Moves = "any",
    squares: options.Squares = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Check and describe a tiling."""
    from automata.text.reading import read_board
    from pentomata.cli.output import describe_shapes, print_json, print_tiling
    from pentomata.saving import save

    position = read_board(tiling, size, squares=squares)
    rules = Rules(size=position.size, moves=moves)
    if output:
        save(position, output)
    listed = _moves_of(position, rules) if pairs else []
    if json:
        print_json(_facts(position) | ({"moves": list(map(_move_facts, listed))} if pairs else {}))
        return
    print_tiling(position)
    print(f"\n{_verdict(position)}\n{describe_shapes(position)}")
    if pairs:
        _print_moves(listed)


def _moves_of(tiling: Tiling, rules: Rules) -> list[Move]:
    from automata.automaton import Automaton

    return sorted(Automaton(tiling, 0, rules).moves(), key=lambda move: (-move.gain, move.before))


def _facts(tiling: Tiling) -> dict[str, object]:
    facts = {
        "tiling": tiling.line(),
        "squares": tiling.squares,
        "tiles": sum(tiling.shapes.values()),
    }
    keys = "loose", "distinct", "duplicates", "proper", "shapes"
    return facts | {key: getattr(tiling, key) for key in keys}


def _move_facts(move: Move) -> dict[str, object]:
    before, after = ([tile.squares for tile in tiles] for tiles in (move.before, move.after))
    return {"before": before, "after": after, "gain": move.gain}


def _verdict(tiling: Tiling) -> str:

    full = sum(tiling.shapes.values())
    counts = f"{count_of(tiling.squares, 'square')}, {count_of(full, 'full tile')}"
    if tiling.complete:
        return f"A {'proper' if tiling.proper else 'degenerate'} tiling: {counts}."
    verdict = f"Not a tiling yet: {counts}, {tiling.loose:,} loose"
    if unfinished := tiling.squares - tiling.loose - full * tiling.size:
        verdict += f", {unfinished:,} in tiles of fewer than {tiling.size} (see --size)"
    return verdict + "."


def _print_moves(moves: list[Move]) -> None:
    from automata.model.moves import describe_move

    pairs = len({move.before for move in moves})
    print(f"\n{count_of(pairs, 'movable pair')}, {count_of(len(moves), 'move')}.")
    for move in moves:
        row, col = move.before[0].squares[0]
        print(f"\nAt {row + 1},{col + 1}: {describe_move(move)}, duplicates {-move.gain:+}")
        for before, after in zip(_sketch(move.before), _sketch(move.after), strict=True):
            print(f"  {before}   {after}".rstrip())


def _sketch(tiles: tuple[Tile, Tile]) -> list[str]:
    """The first tile in capitals and the second in small letters."""
    one, other = (name if len(name := str(tile.shape)) == 1 else "H" for tile in tiles)
    marks = dict.fromkeys(tiles[0].squares, one) | dict.fromkeys(tiles[1].squares, other.lower())
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    return [" ".join(marks.get((row, col), " ") for col in cols) for row in rows]
