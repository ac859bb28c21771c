"""When a search must stop, and what it is doing meanwhile."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_SECONDS_TO_FINISH = 0.3


class OutOfBudget(Exception):
    """The time or the work allowed is spent, or the search was cancelled."""


class OutOfRoom(Exception):
    """A method needs more memory than it is allowed."""


@dataclass
class Budget:
    """Searches call `spend` every few milliseconds. A limit on work alone is reproducible."""

    seconds: float = math.inf
    work: float = math.inf
    cancel: threading.Event | None = None
    status: str = ""
    """A line on the progress so far, for another thread to show."""
    started: float = field(default_factory=time.monotonic)

    @classmethod
    def of_time(cls, seconds: float, cancel: threading.Event | None = None) -> "Budget":
        """It runs out a little early, so that the answer is ready in time."""
        return cls(seconds - min(seconds / 5, _SECONDS_TO_FINISH), cancel=cancel)

    @property
    def seconds_left(self) -> float:
        return self.started + self.seconds - time.monotonic()

    @contextmanager
    def pause(self) -> Iterator[None]:
        """The time spent within does not count."""
        paused = time.monotonic()
        yield
        self.started += time.monotonic() - paused

    def spend(self, work: int = 0) -> None:
        self.work -= work
        if self.work < 0 or self.seconds_left < 0 or (self.cancel and self.cancel.is_set()):
            raise OutOfBudget
