"""The gallery's slow questions: the list, a solution's relatives, and the moves to one of them."""

import threading
from typing import NamedTuple

from automata.automaton import Automaton
from automata.model.events import Event
from automata.model.moves import describe_move
from automata.model.position import Position
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from tilepack.budget import Budget, OutOfRoom
from tilepack.classes.catalogue import MOST_TILES, Catalogue
from tilepack.classes.transformations import CONGRUENT_SWAP, PAIR_MOVE, SYMMETRIC_GROUP
from tilepack.plan.graph import TilingGraph
from tilepack.plan.planning import plan
from viewer.story.captions import Caption
from viewer.story.scene import Scene

_MOST_SOLUTIONS, _MOST_WORK = 200_000, 1 << 27
_PLANNING_SECONDS = 4
_KIND_WORDS = {
    PAIR_MOVE: "Two pieces are cut anew",
    SYMMETRIC_GROUP: "A symmetric group of {} pieces is turned or flipped",
    CONGRUENT_SWAP: "Two groups of one outline, {} pieces in all, change places",
}


class Relative(NamedTuple):
    number: int
    tiling: Tiling
    changed: frozenset[Tile]
    """Its tiles that the solution on show does not have."""
    words: str


class Exhibit(NamedTuple):
    """A solution, which may be turned or flipped from the catalogue's own."""

    number: int
    tiling: Tiling
    position: Position
    relatives: list[Relative]


def check_browsable(board: Tiling) -> None:
    tiles, spare = divmod(board.squares, board.size)
    if spare:
        raise InputError(f"{board.squares:,} squares do not divide into tiles of {board.size}.")
    if tiles > MOST_TILES:
        raise InputError(
            f"The gallery takes boards of up to {MOST_TILES} tiles; this one holds {tiles:,}."
        )


def catalogue_of(position: Tiling, cancel: threading.Event) -> Catalogue | str:
    """The solutions of a position's board, or why there are none to show."""
    on_board = position.grid != OUTSIDE
    try:
        graph = TilingGraph(position.with_loose(on_board), on_board)
        catalogue = Catalogue(graph, Budget(cancel=cancel), _MOST_SOLUTIONS, _MOST_WORK)
    except OutOfRoom:
        return "This board's solutions are too many, or too slow to find, to be listed here."
    except InputError as refusal:
        return str(refusal)
    return catalogue if catalogue.unique else "This board has no solution."


def exhibit_of(catalogue: Catalogue, solution: Tiling) -> Exhibit:
    """Each relative comes once, by the change that moves the fewest pieces."""
    number, tiles = catalogue.number_of(solution), [tile.squares for tile in solution.tiles]
    assert number is not None
    recuts = [
        frozenset(tile.squares for tile in solution.with_tiles(move.after).tiles)
        for move in Automaton(solution, 0).moves()
        if move.gain == 0
    ]
    relatives: dict[int, Relative] = {}
    for other, kind, end in catalogue.relations(tiles, recuts):
        if other != number and other not in relatives:
            tiling = solution.with_tiles(map(Tile, end))
            changed = frozenset(tiling.tiles).difference(solution.tiles)
            words = _KIND_WORDS[PAIR_MOVE if end in recuts else kind].format(len(changed))
            relatives[other] = Relative(other, tiling, changed, words)
    return Exhibit(number, solution, Position.of_tiling(solution), list(relatives.values()))


def journey(start: Exhibit, end: Tiling, cancel: threading.Event) -> list[Scene]:
    """A scene for each pair move from one solution to another."""
    found = plan(start.tiling, end, time=_PLANNING_SECONDS, cancel=cancel)
    if found.reachable is None:
        raise InputError(f"No pair moves to it were found in {_PLANNING_SECONDS} seconds.")
    if not found.reachable:
        raise InputError("No pair moves lead to that solution.")
    proof = "No way is shorter." if found.shortest else "There may be a shorter way."
    scenes = []
    for step, (move, tiling) in enumerate(zip(found.moves, found.tilings[1:], strict=True), 1):
        event = Event("move", step, move.after, None, tiling.distinct, tiling.duplicates)
        caption = Caption(f"Move {step} of {len(found.moves)}", f"{describe_move(move)}. {proof}")
        scenes.append(Scene(Position.of_tiling(tiling), caption, event))
    return scenes
