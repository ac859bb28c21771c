"""Words for what has just happened."""

from collections.abc import Iterable
from typing import NamedTuple

from automata.model.events import Event
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.support.words import count_of
from automata.tables.limits import SET_NAMES
from strategies.base import BaseStrategy
from strategies.games.challenges import Challenge


class Caption(NamedTuple):
    title: str
    words: str


_BY_KIND = {
    "defect": Caption("Defect", "A square leaves one of the smallest tiles for a small neighbour."),
    "dissolve": Caption("Dissolve", "Tiles fall apart into loose squares."),
    "move": Caption("Pair move", "Two neighbours are cut anew into two other tiles."),
    "freeze": Caption("Freeze", "The rules will neither see nor change these tiles."),
    "thaw": Caption("Thaw", "Frozen tiles take part again."),
    "leave": Caption("Wander", "A square leaves its tile, which is now one short."),
    "handover": Caption("Hand over", "A tile takes the wanderer in, and gives up another square."),
    "join": Caption("Join", "The wanderer reaches the short tile, and makes it full."),
    "undo": Caption("Put back", "That led nowhere, so everything is as it was."),
    "grow": Caption("Grow", "The new piece takes in a loose neighbour."),
    "place": Caption("Place", "A piece is laid down."),
    "remove": Caption("Take back", "That piece leaves no way to finish."),
}
_TOO_LARGE = Caption("Dissolve", "A tile with one square too many falls apart.")


def at_speed(strategy: type[BaseStrategy]) -> Caption | None:
    """For when events go by too fast to be told one by one."""
    if strategy.leaves_tiles_unfinished:
        words = "Restless squares roam, and tiles turn into the shapes that are needed."
        return Caption("Organise", words)
    if strategy.places_large_sets:
        return Caption("Balance", "Pairs are cut anew, in favour of the shapes that are missing.")
    return None


def of_event(before: Position, event: Event, *, in_detail: bool) -> Caption:
    """Detail is for when there is time to read it."""
    caption = _BY_KIND[event.kind]
    if event.kind == "dissolve" and before.size_grid.max() > before.size:
        return _TOO_LARGE
    if event.kind == "place" and len(event.tiles) > 1:
        return Caption("Fill", "The loose squares get a tiling that is drawn uniformly at random.")
    if in_detail and event.kind == "move":
        old = {before.tile_at(*square) for tile in event.tiles for square in tile.squares}
        new = "the same shapes" if names(old) == names(event.tiles) else names(event.tiles)
        words = f"{names(old)} are cut anew into {new}."
        return caption._replace(words=f"{words} {duplicates_left(event.duplicates)}")
    if in_detail and event.kind == "defect" and event.square:
        host = next(tile for tile in event.tiles if event.square in tile.squares)
        if len(host.squares) > before.size:
            return caption._replace(words="A square pushes into a tile that is already full.")
        if host.shape:
            return caption._replace(
                words=f"A square joins its neighbour and completes {host.shape}."
            )
    return caption


def of_organising(before: Position, event: Event, *, in_detail: bool) -> Caption:
    """The same events, told by what the board needs."""
    host = next((tile for tile in event.tiles if event.square in tile.squares), None)
    if not (host and host.shape and event.square):
        return of_event(before, event, in_detail=in_detail)
    made = host.shape if before.shapes[host.shape] else f"the missing {host.shape}"
    if event.kind == "defect":
        return Caption("Defect", f"A square joins its neighbour and makes {made}.")
    old = before.tile_at(*next(square for square in host.squares if square != event.square)).shape
    result = "keeps its shape" if old == host.shape else f"turns into {made}"
    return Caption("Shed", f"{old} takes one square and lets another go, and {result}.")


def of_position(position: Position) -> Caption:
    """For when no rule has just fired."""
    tiles = position.full_tiles
    if position.roster.kit and position.proper:
        return Caption("Solved", f"The kit is in place, with its {count_of(tiles, 'piece')}.")
    if position.roster.kit:
        words = "Drag pieces onto the board, or let Solve or Play place them."
        return Caption(f"{position.pieces_to_go or 'More'} to place", words)
    if position.proper and position.distinct == tiles:
        every = "All " if tiles == len(position.shapes) > 1 else ""
        return Caption("Solved", f"{every}{count_of(tiles, 'shape')}, and none of them twice.")
    if position.proper:
        return Caption("Solved", "The shapes are spread as evenly as they can be.")
    if position.complete:
        words = f"{count_of(tiles, 'tile')} in {count_of(position.distinct, 'shape')}."
        return Caption("Tiled", f"{words} {duplicates_left(position.duplicates)}")
    if position.loose == position.squares:
        words = f"They will form tiles of {position.size}, and then work towards the goal."
        return Caption(count_of(position.squares, "loose square"), words)
    waiting = count_of(position.squares - tiles * position.size, "square")
    return Caption("Unfinished", f"{count_of(tiles, 'full tile')}, and {waiting} still to form.")


def goal(position: Position) -> str:
    """What solves this board."""
    if kit := position.roster.kit:
        least, most = (sum(getattr(each, n) for each in kit.pieces) for n in ("least", "most"))
        pieces = f"{count_of(least, 'piece')}:" if least == most else "pieces from"
        return f"{'place' if kit.gaps else 'fill the board with'} {pieces} {kit}"
    tiles, shapes = position.squares // position.size, len(position.shapes)
    name = SET_NAMES[position.size]
    quota, spare = divmod(tiles, shapes)
    if shapes == 1 or position.squares % position.size:
        return f"fill the board with {name}"
    if quota == 0:
        return f"fill the board with {name}, no two alike"
    if quota == 1 and not spare:
        return f"fill the board with all {shapes} {name}, each once"
    times = f"{quota:,} or {quota + 1:,}" if spare else f"{quota:,}"
    return f"fill the board with {times} of each of the {shapes} {name}"


def of_challenge(challenge: Challenge, position: Position, moves: int, was_helped: bool) -> Caption:
    if position.proper:
        over = moves - challenge.par
        verdict = f", {over} over par." if over else ": par, and nobody can do better!"
        verdict = ", with help." if was_helped else verdict
        return Caption("Solved", f"In {count_of(moves, 'move')}{verdict}")
    if challenge.name.kind == "untangle":
        words = "Click a badge between two tiles to cut that pair anew."
        return Caption("Untangle", f"{words} {duplicates_left(position.duplicates)}")
    if position.complete:
        return Caption("Finish", f"The board is full. {duplicates_left(position.duplicates)}")
    words = (
        "Drag the pieces onto the board." + " They fit in exactly one way." * challenge.is_unique
    )
    return Caption("Finish", words)


def of_ending(position: Position, outcome: str | None, steps: int, advice: str) -> Caption:
    if outcome == "stuck":
        kind = "solution" if position.complete or position.roster.kit else "tiling"
        return Caption("Stuck", f"No step is possible. The board may have no {kind} from here.")
    if outcome == "tiled" and not position.complete:
        return Caption("Packed", f"The pieces are in place after {count_of(steps, 'step')}.")
    if outcome == "limit" and not position.proper:
        advice = advice or "Some boards have no solution."
        words = f"{duplicates_left(position.duplicates)} {advice}"
        return Caption(f"Limit of {count_of(steps, 'step')}", words)
    return of_position(position)


def duplicates_left(duplicates: int) -> str:
    if duplicates == 0:
        return "No duplicates remain."
    return f"{count_of(duplicates, 'duplicate')} remain{'s' * (duplicates == 1)}."


def names(tiles: Iterable[Tile]) -> str:
    return " and ".join(sorted(str(tile.shape) for tile in tiles))
