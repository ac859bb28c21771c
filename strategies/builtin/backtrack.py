"""`backtrack`: place one piece on the first loose square, or take the last one back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import SIZES
from automata.tables.orientations import orientation_numbers
from automata.tables.shapes import parse_shapes, shape_name
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.backtracking import AREAS, NO_PIECE, Memory, take_steps
from tilepack.puzzle.numbering import check_area
from tilepack.puzzle.pieces import (
    SETS,
    Piece,
    PieceList,
    check_areas,
    coverable_areas,
    proper_tiles,
)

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

    def check_start(self, start: Tiling) -> None:
        check_area(start)
        check_areas(self._to_place(start), start, self.gaps)

    def prepare(self, start: Tiling) -> Prepared:
        pieces, numbers = self._to_place(start), orientation_numbers(start.size)
        memory = Memory.new(pieces=len(pieces), gaps=self.gaps, piece_of=NO_PIECE)
        for number, piece in enumerate(pieces):
            # The kernel counts every tile on the board, so that it can start again at any point.
            there = piece.copies_on(start)
            memory.least[number], memory.most[number] = piece.least + there, piece.most + there
            memory.areas[number] = piece.size
            for orientation in map(numbers.__getitem__, piece.orientations):
                memory.piece_of[orientation], memory.order[memory.ways] = number, orientation
                memory.ways += 1
        fillable = coverable_areas([replace(piece, least=0) for piece in pieces], AREAS)
        memory.waste[:] = [
            area + 1 - (fillable & (2 << area) - 1).bit_length() for area in range(AREAS)
        ]
        return take_steps, memory

    def _to_place(self, start: Tiling) -> list[Piece]:
        size = start.size
        if self.pieces or self.one_sided or self.fixed or self.gaps:
            whole_set = next(name for name in SETS if SETS[name] == size)
            text = unquote(self.pieces) or None
            listed = PieceList(text, self.one_sided, self.fixed, whole_set, self.files)
            if listed.largest > size:
                advice = f"add --size {listed.largest}" if listed.largest in SIZES else "use solve"
                raise InputError(
                    f"A piece of {listed.largest} squares is too large for this run; {advice}."
                )
            listed.check(start, self.gaps)
            pieces = listed.left_for(start, self.gaps)
        else:
            proper = proper_tiles(size, start.squares // size)
            pieces = [piece.without(piece.copies_on(start)) for piece in proper]
        order = self.order or _PENTOMINO_ORDER * (size == 5)
        names = parse_shapes(order, size) if order else []

        def turn(piece: Piece) -> int:
            name = shape_name(piece.orientations[0]) if piece.size == size else None
            return names.index(name) if name in names else len(names)

        return sorted(pieces, key=turn)
