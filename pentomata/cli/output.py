"""What commands print. Results go to standard output, progress to standard error."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, starmap, zip_longest

from rich.cells import cell_len

from automata.model.kit import Kit
from automata.model.tiling import Tiling
from automata.support.words import count_of
from pentomata.terminal import coloured, console

_MOST_COLOURED_SQUARES = 20_000
_MOST_NAMES = 12


def print_json(result: object) -> None:
    print(json.dumps(result, ensure_ascii=False))


def print_tiling(tiling: Tiling) -> None:
    """In colour on a terminal, and otherwise as plain text. Either reads back."""
    out = console()
    fits = 2 * tiling.cols <= out.width and tiling.squares <= _MOST_COLOURED_SQUARES
    if out.is_terminal and fits:
        out.print(coloured(tiling))
    else:
        print(tiling)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns hold words and the others numbers. Nothing is cut off to fit."""
    titles = [*zip_longest(*(title.split("\n")[::-1] for title in header), fillvalue="")][::-1]
    table = [[*map(str, row)] for row in (*titles, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]

    def padded(index: int, cell: str) -> str:
        room = " " * (widths[index] - cell_len(cell))
        return cell + room if index < left else room + cell

    lines = ["   ".join(starmap(padded, enumerate(row))) for row in table]
    console().print(*lines[: len(titles)], style="bold", sep="\n")
    print("─" * cell_len(lines[0]), *lines[len(titles) :], sep="\n")


def describe_shapes(tiling: Tiling) -> str:
    """A line on the shapes: how many there are, and which are duplicated or missing."""
    parts = [
        f"{count_of(tiling.distinct, 'distinct shape')}, {count_of(tiling.duplicates, 'duplicate')}"
    ]
    if too_many := [f"{name}×{tiling.shapes[name]}" for name in tiling.duplicated_shapes]:
        parts.append("duplicated: " + _some(too_many, len(too_many)))
    missing = [name for name, count in tiling.shapes.items() if count == 0]
    if missing and not tiling.proper and tiling.squares >= tiling.size * len(tiling.shapes):
        parts.append("missing: " + _some(missing, len(missing)))
    return "; ".join(parts) + "."


def describe_kit_on(kit: Kit, tiling: Tiling) -> str:
    """A line on whether a position is a solution, which names each piece that is amiss."""
    faults = kit.faults_on(tiling)
    if not any(faults):
        sizes = Counter(tiling.size_grid.ravel().tolist())
        singles = min(sizes[1], sum(piece.most for piece in kit.pieces if piece.size == 1))
        pieces = singles + sum(squares // size for size, squares in sizes.items() if size > 1)
        bare = f", and {tiling.loose - singles:,} uncovered" * (tiling.loose > singles)
        covered = count_of(tiling.squares - tiling.loose + singles, "square")
        return f"A solution for {kit}: {count_of(pieces, 'piece')} on {covered}{bare}."
    kinds = {"duplicated": faults.surplus, "missing": faults.missing, "foreign": faults.foreign}
    parts = []
    for kind, copies in kinds.items():
        names = (piece.name + f"×{count}" * (count > 1) for piece, count in copies.items())
        parts += [f"{kind}: {_some(names, len(copies))}"] * bool(copies)
    parts += [f"{count_of(faults.uncovered, 'square')} uncovered"] * (faults.uncovered > 0)
    return f"Not a solution for {kit}; {'; '.join(parts)}."


def _some(names: Iterable[str], count: int) -> str:
    more = count - _MOST_NAMES
    return " ".join(islice(names, _MOST_NAMES)) + f" and {more:,} more" * (more > 0)
