"""What the searches of both puzzles share: they advance in portions, against a clock."""

import math
import time
from abc import ABC, abstractmethod
from typing import NamedTuple, Self

from automata.support.checks import check_time


class Solved(NamedTuple):
    """A node is one placement. The result is not `complete` if the time ran out."""

    solutions: int
    nodes: int
    complete: bool


class Search(ABC):
    """A search that can stop after any portion, and go on later."""

    nodes = 0
    """The placements made so far."""
    finished = False
    """Whether it has its answer."""

    @abstractmethod
    def advance(self) -> None:
        """Work for some milliseconds."""

    def run(self, seconds: float | None = None) -> Self:
        """Advance until the search is finished or the time is up."""
        if seconds is not None:
            check_time(seconds)
        deadline = math.inf
        while not self.finished and time.monotonic() < deadline:
            self.advance()
            if seconds is not None:  # the clock starts now, since a first portion may compile
                deadline = min(deadline, time.monotonic() + seconds)
        return self
