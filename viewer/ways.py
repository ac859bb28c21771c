"""What a screen can ask of the program around it."""

from typing import Protocol

from automata.model.tiling import Tiling
from viewer.mosaic.laying import Laying
from viewer.record.recorder import Saver
from viewer.story.setup import Setup


class Ways(Protocol):
    """`App` has these. A screen knows no more of it, and nothing of the other screens."""

    save: Saver

    def play(self, setup: Setup) -> None: ...

    def race(self, setup: Setup) -> None: ...

    def gallery(self, position: Tiling) -> None: ...

    def rules(self, size: int) -> None: ...

    def mosaic(self, laying: Laying) -> None: ...
