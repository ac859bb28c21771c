"""What a screen can ask of the program around it."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from automata.model.tiling import Tiling
from tilepack.puzzle.packing import Packing
from viewer.mosaic.laying import Laying
from viewer.story.setup import Setup

Saver = Callable[[Tiling | Packing, Path], None]


class Ways(Protocol):
    """`App` has these. A screen knows no more of it, and nothing of the other screens."""

    save: Saver

    def play(self, setup: Setup) -> None: ...

    def race(self, setup: Setup) -> None: ...

    def gallery(self, position: Tiling) -> None: ...

    def rules(self, size: int) -> None: ...

    def mosaic(self, laying: Laying) -> None: ...
