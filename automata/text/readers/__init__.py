"""A small reader for each layout that can be recognised. The rest is taken as rows of marks."""

from automata.text.layout import picture_in
from automata.text.notes import Notes
from automata.text.readers import arrays, colours, coordinates, dotted, java_xml, rle, walls
from automata.text.rulers import Row
from automata.text.titles import Kind

# Each of these gives the rows, or None if the layout is not its own.
_READERS = (java_xml.read, rle.read, arrays.read, walls.read)
# Each of these rewrites its own layout as plain rows, and leaves other text alone.
_REWRITERS = (colours.rewrite, coordinates.rewrite, dotted.rewrite)


def rows_in(text: str, notes: Notes, kind: Kind = "board") -> list[Row]:
    """The rows of marks of the one picture in a text."""
    rows = next((rows for read in _READERS if (rows := read(text, notes)) is not None), None)
    if rows is None:
        for rewrite in _REWRITERS:
            text = rewrite(text, notes)
        rows = picture_in(text, notes, kind)
    coordinates.refuse_table(rows)
    return rows
