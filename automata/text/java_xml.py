"""The XML boards that knoxa's Java program saves."""

from xml.etree import ElementTree

from automata.support.errors import InputError
from automata.text.layout import Row, check_area


def is_xml(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<board", "<!"))


def picture_in_xml(text: str) -> list[Row]:
    """A mark for each `<square row= col= tile=>`. A square without a tile is loose."""
    if "<!DOCTYPE" in text:  # entities could expand a small file without limit
        raise InputError("An XML board must not have a DOCTYPE.")
    try:
        root = ElementTree.fromstring(text.strip())
    except ElementTree.ParseError as error:
        raise InputError(f"The XML is not well formed: {error}.") from error
    marks: dict[tuple[int, int], str] = {}
    for square in root.iterfind(".//{*}square"):
        place = _coordinate(square, "row"), _coordinate(square, "col")
        if place in marks:
            raise InputError(f'The XML has two squares with row="{place[0]}" col="{place[1]}".')
        tile = square.get("tile", "").strip()
        marks[place] = f"tile {tile}" if tile else "."
    rows, cols = (max((place[axis] + 1 for place in marks), default=0) for axis in (0, 1))
    check_area(rows, cols)
    return [[marks.get((row, col), " ") for col in range(cols)] for row in range(rows)]


def _coordinate(square: ElementTree.Element, name: str) -> int:
    value = square.get(name, "").strip()
    if not value.isdecimal() or len(value) > 9:
        raise InputError(f"An XML square needs a {name} that counts from 0, not {value[:20]!r}.")
    return int(value)
