"""Saving a tiling in the format that a file's name asks for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from automata.picture.theme import theme as current_theme
from automata.support.errors import InputError
from automata.support.files import StrPath, check_writable, write_text

if TYPE_CHECKING:
    from automata.model.tiling import Tiling
    from tilepack.puzzle.packing import Packing

TILING_SUFFIXES = (".txt", ".svg", ".png")


def suffixes_for(tiling: object) -> tuple[str, ...]:
    """The SVG of a huge board would take gigabytes."""
    from automata.model.tiling import MAX_SQUARES, Tiling

    is_huge = isinstance(tiling, Tiling) and tiling.squares > MAX_SQUARES
    return (".txt", ".png") if is_huge else TILING_SUFFIXES


def save(tiling: Tiling | Packing, path: StrPath, *, theme: str | None = None) -> None:
    """Save as `.txt`, `.svg` or `.png`. An existing file is replaced whole or not at all.

    A picture's `theme` is `dark` or `light`.
    """
    if isinstance(tiling, type) or not hasattr(tiling, "picture"):
        raise InputError(
            f"Only a tiling or a packing can be saved, such as run.tiling, not {tiling!r:.60}."
        )
    check_writable(path, *suffixes_for(tiling))
    suffix = Path(path).suffix.lower()
    with current_theme.using(theme):
        if suffix == ".png":
            from viewer.record.export import save_png

            save_png(tiling.picture(), path)
        elif suffix == ".svg":
            from automata.picture.svg import picture_svg

            write_text(path, picture_svg(tiling.picture()))
        else:
            write_text(path, f"{tiling}\n")
