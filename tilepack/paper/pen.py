"""Lines and words on the pages of a PDF, in shades of grey."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PIL import ImageOps
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from automata.picture.typefaces import BOLD, REGULAR, lettered, needs_shaping, runs
from tilepack.paper.shelves import Size

Line = Sequence[tuple[float, float]]

BLACK = 0.0

_PIXELS_IN_A_LETTER = 160


class Pen:
    def __init__(self, path: Path, title: str) -> None:
        self.canvas = Canvas(str(path), invariant=True)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("Pentomata")
        self.canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self, size: Size) -> Iterator[None]:
        self.canvas.setPageSize((size[0] * mm, size[1] * mm))
        self.canvas.transform(mm, 0, 0, -mm, 0, size[1] * mm)
        yield
        self.canvas.showPage()

    @contextmanager
    def at(self, left: float, top: float, clip: Size | None = None) -> Iterator[None]:
        """Move the origin, and perhaps show only a box that starts there."""
        self.canvas.saveState()
        self.canvas.translate(left, top)
        if clip:
            box = self.canvas.beginPath()
            box.rect(0, 0, *clip)
            self.canvas.clipPath(box, stroke=0)
        yield
        self.canvas.restoreState()

    def stroke(self, lines: Iterable[Line], width: float, grey: float | None = BLACK) -> None:
        """Without a grey, it keeps the canvas's colour."""
        self.canvas.setLineWidth(width)
        if grey is not None:
            self.canvas.setStrokeGray(grey)
        self._draw(lines, filled=False)

    def fill(self, loops: Iterable[Line], grey: float = BLACK) -> None:
        self.canvas.setFillGray(grey)
        self._draw(loops, filled=True)

    def write(self, text: str, x: float, y: float, size: float, anchor: float = 0) -> None:
        """Our own words. `anchor` is the share of them that lies left of x; y is the baseline."""
        self._set([(text, REGULAR)], x - anchor * width_of(text, size), y, size)

    def write_title(self, title: str, x: float, y: float, size: float, room: float) -> None:
        """A user's words, in any script, made smaller if they need more room."""
        stretches = runs(title, BOLD)
        if not needs_shaping(title) and all(_embedded(face) for _, face in stretches):
            width = sum(width_of(text, size, face) for text, face in stretches)
            self._set(stretches, x, y, size * room / max(width, room))
            return
        # ReportLab can neither join letters nor embed every typeface. The words of this picture
        # can still be searched for and copied.
        picture = ImageOps.invert(lettered(title, BOLD, _PIXELS_IN_A_LETTER))
        width = min(size * picture.width / _PIXELS_IN_A_LETTER, room)
        size = width * _PIXELS_IN_A_LETTER / picture.width
        with self.at(x, y):
            self.canvas.scale(1, -1)
            self.canvas.drawImage(ImageReader(picture), 0, -0.6 * size, width, 2 * size)
            self.canvas.addLiteral(f"/Span <</ActualText <{title.encode('utf-16').hex()}>>> BDC")
            self.canvas.setFont(_embedded(BOLD), size)
            self.canvas.drawString(0, 0, "-" * len(title), mode=3)
            self.canvas.addLiteral("EMC")

    def _set(self, stretches: list[tuple[str, str]], x: float, y: float, size: float) -> None:
        words = self.canvas.beginText()
        words.setTextTransform(1, 0, 0, -1, x, y)
        words.setFillGray(BLACK)
        for text, typeface in stretches:
            words.setFont(_embedded(typeface), size)
            words.textOut(text)
        self.canvas.drawText(words)

    def _draw(self, lines: Iterable[Line], filled: bool) -> None:
        if not (lines := list(lines)):
            return
        path = self.canvas.beginPath()
        for first, *others in lines:
            path.moveTo(*first)
            for point in others:
                path.lineTo(*point)
            if first == others[-1]:
                path.close()
        self.canvas.drawPath(path, stroke=not filled, fill=filled)


def width_of(text: str, size: float, typeface: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, _embedded(typeface), size)


@cache
def _embedded(typeface: str) -> str:
    """The name by which ReportLab knows a typeface, or nothing if it cannot embed it."""
    try:
        pdfmetrics.registerFont(TTFont(typeface, typeface))
    except TTFError:
        return ""
    return typeface
