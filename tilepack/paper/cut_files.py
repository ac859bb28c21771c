"""Strokes as SVG, DXF or PDF. Nothing else is drawn, and the title goes into the file's notes."""

from html import escape
from pathlib import Path

import numpy as np

from automata.support.errors import InputError
from automata.support.files import StrPath, replacing
from automata.support.words import printable
from tilepack.paper.cutting import Stroke
from tilepack.paper.shelves import Size

_HAIRLINE = 0.02
"""Laser drivers cut what is at most a thousandth of an inch wide, and engrave the rest."""

_MARGIN = 5.0
_LARGEST_PDF = 5080.0


def write_cuts(strokes: list[Stroke], path: StrPath, title: str) -> Size:
    """Returns the size of the material that the strokes need."""
    points = np.concatenate(strokes)
    low, (width, height) = points.min(axis=0), np.ptp(points, axis=0).tolist()
    moved = (np.round(np.array(stroke) - low + _MARGIN, 4).tolist() for stroke in strokes)
    write = {".svg": _write_svg, ".dxf": _write_dxf, ".pdf": _write_pdf}[Path(path).suffix.lower()]
    size = round(width + 2 * _MARGIN, 4), round(height + 2 * _MARGIN, 4)
    with replacing(path) as scratch:
        write([[(x, y) for x, y in stroke] for stroke in moved], size, scratch, printable(title))
    return width, height


def _write_svg(strokes: list[Stroke], size: Size, path: Path, title: str) -> None:
    width, height = size
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">',
        f"<title>{escape(title)}</title>",
    ]
    for stroke in strokes:
        is_closed = stroke[0] == stroke[-1]
        steps = " L".join(f"{x} {y}" for x, y in stroke[: len(stroke) - is_closed])
        lines.append(
            f'<path d="M{steps}{" Z" * is_closed}" fill="none" stroke="#ff0000" '
            f'stroke-width="{_HAIRLINE}"/>'
        )
    path.write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8", newline="\n")


def _write_dxf(strokes: list[Stroke], size: Size, path: Path, title: str) -> None:
    from ezdxf import colors, units, zoom
    from ezdxf.filemanagement import new

    drawing = new("R2010", units=units.MM)
    drawing.header.custom_vars.append("Title", title)
    drawing.layers.add("CUT", color=colors.RED, lineweight=0)
    for stroke in strokes:
        is_closed = stroke[0] == stroke[-1]
        points = [(x, round(size[1] - y, 4)) for x, y in stroke[: len(stroke) - is_closed]]
        drawing.modelspace().add_lwpolyline(points, close=is_closed, dxfattribs={"layer": "CUT"})
    zoom.window(drawing.modelspace(), (0, 0), size)
    drawing.saveas(path)


def _write_pdf(strokes: list[Stroke], size: Size, path: Path, title: str) -> None:
    from tilepack.paper.pen import Pen

    if max(size) > _LARGEST_PDF:
        raise InputError(f"A PDF page is at most {_LARGEST_PDF:,g} mm long; write SVG or DXF.")
    pen = Pen(path, title)
    with pen.page(size):
        pen.canvas.setStrokeColorRGB(1, 0, 0)
        for stroke in strokes:
            pen.stroke([stroke], _HAIRLINE, grey=None)
    pen.canvas.save()
