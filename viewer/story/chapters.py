"""The finished parts of a story: changes by hand, and stretches of a run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from automata.model.events import Event
from automata.model.position import Position
from strategies.running.run import Run
from viewer.story.captions import Caption
from viewer.story.timeline import Sample


@dataclass(frozen=True, eq=False)
class Edit:
    """One change by hand, with the events that lead from its start to its end."""

    start: Position
    events: tuple[Event, ...]
    end: Position
    caption: Caption | None = None
    """For a change that no rule describes."""
    helped: bool = False
    """Whether a hint showed it."""

    by_hand = True
    formed_at = None

    @property
    def length(self) -> int:
        return len(self.events)

    @cached_property
    def samples(self) -> tuple[Sample, ...]:
        ends = (0, self.start.bare()), (self.length, self.end.bare())
        return tuple(Sample(place, at.duplicates, at.full_tiles) for place, at in ends)


@dataclass(frozen=True, eq=False)
class Stretch:
    """The first events of a run. A run replays alike, so it is made again when it is needed."""

    new_run: Callable[[], Run]
    length: int
    samples: tuple[Sample, ...]
    formed_at: int | None = None
    by_hand: bool = False

    helped = False

    def cut_at(self, length: int) -> Stretch:
        samples = tuple(sample for sample in self.samples if sample.place <= length)
        formed_at = self.formed_at if self.formed_at and self.formed_at <= length else None
        return replace(self, length=length, samples=samples, formed_at=formed_at)


Chapter = Edit | Stretch


class EditTimeline:
    """Moves through an edit as a `Timeline` does through a run."""

    def __init__(self, edit: Edit) -> None:
        self._edit = edit
        self.place, self.position = 0, edit.start.bare()
        self.last_change: tuple[Position, Event] | None = None

    def seek(self, place: int, _deadline: float = 0) -> bool:
        edit = self._edit
        if place < self.place:
            self.place, self.position, self.last_change = 0, edit.start.bare(), None
        for event in edit.events[self.place : place]:
            self.place, self.last_change = self.place + 1, (self.position, event)
            is_last = self.place == edit.length
            self.position = edit.end.bare() if is_last else self.position.after(event)
        return True

    def settle(self) -> None:
        """An edit is one whole, once it has begun."""
        self.seek(self._edit.length if self.place else 0)

    def settled(self) -> Position:
        return self._edit.end.bare() if 0 < self.place < self._edit.length else self.position
