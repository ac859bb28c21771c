"""Reading, lifting and laying the tiles of a field."""

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, high_product, unsigned
from automata.jit.parallel import prefetch
from automata.local.field import CALM, NEW, SIZES_IN_KIND, Field
from automata.tables.orientations import ROLES_PER_ORIENTATION

AHEAD = 6
"""How many turns before its own a tile is fetched."""


@inlined
def role_at(field: Field, square: int) -> int:
    return as_int64(field.roles[unsigned(square)])


@inlined
def orientation_at(field: Field, square: int) -> int:
    return role_at(field, square) // ROLES_PER_ORIENTATION


@inlined
def size_at(field: Field, square: int) -> int:
    """That of a wall or a frozen tile is more than full."""
    return as_int64(field.kinds[unsigned(square)]) % SIZES_IN_KIND


@inlined
def offset_of(field: Field, role: int) -> int:
    return as_int64(field.geometry.offset[unsigned(role)])


@inlined
def anchor_near(field: Field, square: int) -> int:
    """Of the tile on a square, as it lies from there: perhaps in a wall that mirrors it."""
    return square - offset_of(field, role_at(field, square))


@inlined
def beyond(field: Field, tile: int, orientation: int, side: int) -> int:
    return tile + as_int64(field.geometry.outside[unsigned(orientation), unsigned(side)])


@inlined
def place_of(field: Field, square: int) -> tuple[int, int]:
    """Its row and column, which in a wall lie outside the board."""
    wall, width = field.terms.wall, field.geometry.width
    row = high_product(square + wall, field.terms.per_width)
    return row - wall, square - row * width


@inlined
def square_at(field: Field, row: int, col: int) -> int:
    return (row + field.terms.wall) * field.geometry.width + col


@inlined
def folded(field: Field, square: int) -> int:
    """The square of the board that this one is or mirrors."""
    terms = field.terms
    if terms.joins_cols:
        row, col = place_of(field, square)
        if not 0 <= col < terms.cols:
            square += terms.cols if col < 0 else -terms.cols
        if not 0 <= row < terms.rows:
            square += (terms.rows if row < 0 else -terms.rows) * field.geometry.width
    return square


@inlined
def fetch_around(field: Field, square: int) -> None:
    """Restless tiles lie far apart, so most of a turn would be spent waiting for memory."""
    prefetch(field.marks, square)
    for down in range(-1, 4):
        prefetch(field.roles, square + down * field.geometry.width)
        prefetch(field.kinds, square + down * field.geometry.width)


@inlined
def lift(field: Field, tile: int) -> None:
    """Take a tile out of the counts. Its squares are left for `lay` to cover."""
    mark = field.marks[unsigned(tile)]
    field.changes.copies[field.kinds[unsigned(tile)] // SIZES_IN_KIND] -= 1
    field.changes.twins -= mark.tally
    mark.twins = mark.tally = 0


@inlined
def lay(field: Field, tile: int, orientation: int) -> None:
    lane, kind = field.lane, as_int64(field.terms.kind[unsigned(orientation)])
    first_role = orientation * ROLES_PER_ORIENTATION
    if field.terms.joins_cols and _is_near_edge(field, tile):
        tile = folded(field, tile)
        _lay_with_images(field, tile, first_role, kind)
    else:
        for role in range(first_role, first_role + kind % SIZES_IN_KIND):
            square = unsigned(tile + offset_of(field, role))
            field.roles[square], field.kinds[square] = role, kind
    field.changes.copies[unsigned(kind // SIZES_IN_KIND)] += 1
    mark = field.marks[unsigned(tile)]
    field.candidates[unsigned(lane.candidates)] = tile
    lane.candidates += mark.listing == CALM
    mark.listing = NEW


@inlined
def _is_near_edge(field: Field, tile: int) -> bool:
    terms, (row, col) = field.terms, place_of(field, tile)
    margin = terms.wall + field.geometry.full_size
    return not (margin <= col < terms.cols - margin and terms.wall <= row < terms.rows - margin)


@kernel
def _lay_with_images(field: Field, tile: int, first_role: int, kind: int) -> None:
    terms, wall = field.terms, field.terms.wall
    for role in range(first_role, first_role + kind % SIZES_IN_KIND):
        row, col = place_of(field, folded(field, tile + offset_of(field, role)))
        row -= terms.rows * (terms.joins_rows and row - terms.rows > -wall)
        col -= terms.cols * (col - terms.cols >= -wall)
        while row < terms.rows + wall * terms.joins_rows:
            right = col
            while right < terms.cols + wall:
                square = square_at(field, row, right)
                field.roles[square], field.kinds[square] = role, kind
                right += terms.cols
            row += terms.rows
