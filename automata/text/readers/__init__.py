"""A small reader for each layout that can be recognised. The rest is taken as rows of marks."""

from automata.text.layout import Row
from automata.text.notes import Notes
from automata.text.readers import (
    arrays,
    axes,
    colours,
    coordinates,
    dotted,
    emoji,
    java_xml,
    plain,
    rle,
    tables,
    walls,
    wrapped,
)

# Each of these gives the rows, or None if the layout is not its own.
_READERS = (java_xml.read, rle.read, arrays.read, walls.read)
# Each of these rewrites its own layout as plain rows, and leaves other text alone.
_REWRITERS = (
    colours.rewrite,
    emoji.rewrite,
    tables.rewrite,
    axes.rewrite,
    coordinates.rewrite,
    dotted.rewrite,
)


def rows_in(text: str, notes: Notes, is_wrapped: bool = False) -> list[Row]:
    """The rows of marks of the one picture in a text."""
    readers = (*_READERS, wrapped.read) if is_wrapped else _READERS
    rows = next((rows for read in readers if (rows := read(text, notes)) is not None), None)
    if rows is None:
        for rewrite in _REWRITERS:
            text = rewrite(text, notes)
        rows = plain.read(text, notes)
    coordinates.refuse_table(rows)
    return rows
