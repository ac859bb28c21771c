"""`backtrack`: place one piece on the first loose square, or take the last one back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from automata.model.kit import Kit, Piece, coverable_areas
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import SIZES
from automata.tables.orientations import orientation_numbers
from automata.tables.shapes import parse_shapes, shape_name
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.backtracking import AREAS, NO_PIECE, Memory, take_steps
from tilepack.puzzle.numbering import check_area
from tilepack.puzzle.pieces import parse_kit

_PENTOMINO_ORDER = "FLUPYXZTNWVI"


@dataclass(frozen=True)
class Backtrack(CompiledStrategy):
    """The options after `order` are those of `solve`. Without them it seeks a proper tiling."""

    order: str = ""
    pieces: str = ""
    one_sided: bool = False
    fixed: bool = False
    gaps: bool = False
    files: Mapping[str, str] = field(default_factory=dict)
    """The texts that a batch has saved of the files in `pieces`."""

    forms_first = False
    needs_whole_tiles = False
    needs_flat_board = True
    places_pieces = takes_kit = is_exhaustive = True

    def check_start(self, start: Tiling) -> None:
        check_area(start)
        kit = self.kit_for(start)
        kit.check(start)
        self._in_order(kit.pieces, start.size)

    def own_kit(self, size: int) -> Kit | None:
        if not (self.pieces or self.one_sided or self.fixed or self.gaps):
            return None
        text, manner = unquote(self.pieces) or None, (self.one_sided, self.fixed, self.gaps)
        return parse_kit(text, *manner, size=size, files=self.files)

    def kit_for(self, start: Tiling) -> Kit:
        if not (kit := self.own_kit(start.size)):
            return super().kit_for(start)
        if kit.largest > start.size:
            advice = f"add --size {kit.largest}" if kit.largest in SIZES else "use solve"
            raise InputError(
                f"A piece of {kit.largest} squares is too large for this run; {advice}."
            )
        kit.check(start)
        return kit.on(start)

    def prepare(self, start: Tiling) -> Prepared:
        # The kernel counts every tile on the board, so that it can start again at any point.
        kit, numbers = self.kit_for(start).on(start), orientation_numbers(start.size)
        pieces = self._in_order(kit.pieces, start.size)
        memory = Memory.new(pieces=len(pieces), gaps=self.gaps, piece_of=NO_PIECE)
        for number, piece in enumerate(pieces):
            memory.least[number], memory.most[number] = piece.least, piece.most
            memory.areas[number] = piece.size
            for orientation in map(numbers.__getitem__, piece.orientations):
                memory.piece_of[orientation], memory.order[memory.ways] = number, orientation
                memory.ways += 1
        left = kit.left_for(start)
        fillable = coverable_areas([replace(piece, least=0) for piece in left], AREAS)
        memory.waste[:] = [
            area + 1 - (fillable & (2 << area) - 1).bit_length() for area in range(AREAS)
        ]
        return take_steps, memory

    def _in_order(self, pieces: list[Piece], size: int) -> list[Piece]:
        order = self.order or _PENTOMINO_ORDER * (size == 5)
        names = parse_shapes(order, size) if order else []

        def turn(piece: Piece) -> int:
            name = shape_name(piece.squares) if piece.size == size else None
            return names.index(name) if name in names else len(names)

        return sorted(pieces, key=turn)
