"""A board on which the rules can be applied by hand."""

from collections.abc import Iterable
from itertools import groupby

from automata.engine import FUEL_PER_CALL, Engine
from automata.jit.randomness import Random
from automata.jit.records import Array, column
from automata.model.events import Kind
from automata.model.moves import Move, Pair
from automata.model.regions import check_formable
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.rules import by_hand
from automata.rules.formation import formation_kernel
from automata.rules.recording import NO_SQUARE
from automata.rules.state import FROZEN, HELD, Activity
from automata.support.errors import InputError, Stuck
from automata.tables.shapes import Square, neighbours, shapes

Tiles = Tile | Iterable[Tile]


class Automaton:
    """Each method checks its request first, so one that is refused changes nothing."""

    def __init__(self, tiling: Tiling, seed: int, rules: Rules | None = None) -> None:
        self._attach(Engine(tiling, rules or Rules(size=tiling.size, wrap=tiling.wrap)))
        self.random.seed(seed)

    def _attach(self, engine: Engine) -> None:
        self._engine, self._status, self._census = engine, engine.status, engine.census
        self._shape_names = list(shapes(engine.size))
        self.random = Random(self._status.stream)
        """The source of every random choice. Strategies draw from it too."""

    @property
    def tiling(self) -> Tiling:
        """The current position."""
        return self._engine.tiling

    @property
    def shapes(self) -> dict[str, int]:
        """As `tiling.shapes`, but without looking at the board. So are the next two."""
        return dict(zip(self._shape_names, self._census.copies.tolist(), strict=False))

    @property
    def distinct(self) -> int:
        return int(self._census.distinct)

    @property
    def duplicates(self) -> int:
        census = self._census
        return int(census.surplus - min(census.spare, census.shapes_over_quota))

    def cell_grid(self, field: str) -> Array:
        """A live view of one field of every `Cell`. It is far cheaper than `tiling`."""
        return self._engine.layout.board_of(column(self._engine.state.cells, field))

    def moves(self) -> list[Move]:
        """Every pair move that can be made now."""
        return list(self._engine.moves())

    def pairs(self) -> list[Pair]:
        """Every movable pair, with its moves."""
        by_pair = groupby(self._engine.moves(), key=lambda move: move.before)
        return [Pair(tiles, tuple(moves)) for tiles, moves in by_pair]

    @property
    def movable_pairs(self) -> int:
        """How many pairs have a move. It costs the same on any board."""
        return self._engine.count_pairs()

    def random_move(self) -> Move:
        """A move of a random movable pair, as `uniform` draws it, at the same cost on any board."""
        if (move := self._engine.random_move()) is None:
            raise Stuck("No pair is movable.")
        return move

    def transform(self, move: Move) -> None:
        """Make one of `moves()`."""
        if not isinstance(move, Move):
            raise InputError(f"transform() takes one of moves(), not a {type(move).__name__}.")
        if (found := self._engine.find_move(move)) is None:
            raise InputError("That is not a legal move in the current position.")
        self._before_change(move)
        self._engine.call(by_hand.transform, *found)

    def defect(self, square: Square, host: Tile | Square) -> None:
        """A square goes over to a tile that it touches, which dissolves if it is then too large."""
        donor = self._tile_at(square)
        (host,) = self._on_board(host if isinstance(host, Tile) else self._tile_at(host))
        around = [self._engine.layout.surface.fold(*place) for place in neighbours(square)]
        ways = [way for way, neighbour in enumerate(around) if neighbour in host.squares]
        if host == donor or not ways:
            raise InputError("A square can defect only to another tile that it touches.")
        if self._is_frozen(donor) or self._is_frozen(host):
            raise InputError("A frozen tile can neither lose a square nor take one: thaw it first.")
        self._before_change()
        self._engine.call(by_hand.defect, self._number(square), ways[0])

    def dissolve(self, tiles: Tiles) -> None:
        """Turn a tile, or several, into loose squares."""
        chosen = self._on_board(tiles)
        if any(self._is_frozen(tile) for tile in chosen):
            raise InputError("A frozen tile cannot dissolve: thaw it first.")
        if chosen:
            self._before_change()
            self._engine.call(by_hand.dissolve, self._engine.anchors(chosen))

    def freeze(self, tiles: Tiles) -> None:
        """Hide a full tile, or several, from the rules."""
        chosen = self._on_board(tiles)
        if any(tile.shape is None for tile in chosen):
            raise InputError("Only a full tile can be frozen.")
        self._set_size([tile for tile in chosen if not self._is_frozen(tile)], FROZEN)

    def thaw(self, tiles: Tiles) -> None:
        """Let a frozen tile, or several, take part again."""
        frozen = [tile for tile in self._on_board(tiles) if self._is_frozen(tile)]
        self._set_size(frozen, self._engine.size)

    def form(self) -> bool:
        """Form until every tile is full. If that fails, put everything back and return False."""
        check_formable(self.tiling)
        self._before_change()
        before = self.tiling
        self._engine.call(by_hand.begin_formation)
        while self._status.activity == Activity.FORMING:
            self._engine.call(formation_kernel(self._engine.rules), fuel=FUEL_PER_CALL)
        if not (formed := by_hand.end_formation(self._engine.state)):
            self._put_back(self._position_to_restore(before))
        return formed

    def wander(self, square: Square | None = None) -> bool:
        """Send a square wandering, by default a random one. Returns False if all was put back."""
        wanted = NO_SQUARE if square is None else self._number(square)
        if self._status.activity != Activity.IDLE and (self.cell_grid("size") == HELD).any():
            self._before_change()  # which lets those tiles take part again
        if (wanderer := self._engine.call(by_hand.find_wanderer, wanted)) == NO_SQUARE:
            needs = (
                "be in a full tile that is not frozen, touch another tile, and leave its own whole"
            )
            if square is None:
                raise Stuck(f"No square can wander: it must {needs}.")
            raise InputError(f"To wander, a square must {needs}.")
        self._before_change()
        self._engine.call(by_hand.begin_wander, wanderer)
        while self._status.activity == Activity.WANDERING:
            self._engine.call(by_hand.continue_wander, fuel=FUEL_PER_CALL)
        return bool(self._status.last_event == Kind.JOIN)

    def _before_change(self, move: Move | None = None) -> None:
        """Called when a request has been found good, with its move if it is for one."""

    def _position_to_restore(self, before_formation: Tiling) -> Tiling:
        return before_formation

    def _put_back(self, earlier: Tiling) -> None:
        changed = sorted(set(earlier.tiles) - set(self.tiling.tiles))
        frozen = set(earlier.frozen())
        self.thaw(set(self.tiling.frozen()) - frozen)
        self._engine.overwrite(changed, Kind.UNDO)
        self.freeze(frozen)

    def _set_size(self, tiles: list[Tile], size: int) -> None:
        if tiles:
            self._before_change()
            self._engine.call(by_hand.set_apparent_size, self._engine.anchors(tiles), size)

    def _tile_at(self, square: Square) -> Tile:
        if (tile := self._engine.tile_at(square)) is None:
            raise InputError(f"The board has no square at {square!r}; give a row and a column.")
        return tile

    def _number(self, square: Square) -> int:
        self._tile_at(square)
        return self._engine.layout.number(square)

    def _on_board(self, tiles: Tiles) -> list[Tile]:
        chosen = list(tiles) if isinstance(tiles, Iterable) else [tiles]
        for tile in chosen:
            has_squares = isinstance(tile, Tile) and tile.squares
            if not has_squares or self._engine.tile_at(tile.squares[0]) != tile:
                raise InputError(f"{tile!r} is not a tile of the current position.")
        return sorted(set(chosen))

    def _is_frozen(self, tile: Tile) -> bool:
        sizes = column(self._engine.state.cells, "size")
        return bool(sizes[self._engine.layout.number(tile.squares[0])] == FROZEN)
