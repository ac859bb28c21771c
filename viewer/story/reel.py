"""One timeline through a whole story: its finished chapters, and then the run that takes over."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from automata.model.events import Event
from strategies.running.run import Run
from viewer.story.chapters import Chapter, Edit, EditTimeline, Stretch
from viewer.story.position import Position
from viewer.story.timeline import Sample, Timeline

_MANY_DUPLICATES = 20


class Phase(NamedTuple):
    """A part that is paced as one. `end` is None while it is not in sight."""

    start: int
    end: int | None
    by_hand: bool


class Reel:
    """`live` goes on from `last`, where the chapters end. Without it the story ends there."""

    def __init__(
        self, chapters: Sequence[Chapter], last: Position, live: Timeline | None, first: int
    ) -> None:
        """It opens at the start of chapter `first`, where the live run counts as the last one."""
        self._chapters, self._live = chapters, live
        self._starts = [0, *accumulate(chapter.length for chapter in chapters)]
        self._tail = live or EditTimeline(Edit(last, (), last))
        self._replayed: tuple[Stretch, Timeline] | None = None
        self._number, self._part = first, self._open(first)
        placed = list(zip(self._starts, chapters, strict=False))
        self._samples = [_later(each, start) for start, part in placed for each in part.samples]
        self._formed_at = [start + part.formed_at for start, part in placed if part.formed_at]
        self.moves_at = tuple(start + part.length for start, part in placed if part.by_hand)
        """Where each change by hand ends."""

    @property
    def place(self) -> int:
        return self._starts[self._number] + self._part.place

    @property
    def position(self) -> Position:
        return self._part.position

    @property
    def last_change(self) -> tuple[Position, Event] | None:
        return self._part.last_change

    @property
    def chapter(self) -> Chapter | None:
        """The one on show, or None for the live run."""
        return self._chapters[self._number] if self._number < len(self._chapters) else None

    @property
    def run(self) -> Run | None:
        """The run on show, unless it is an edit that is on show."""
        return self._part.run if isinstance(self._part, Timeline) else None

    @property
    def reach(self) -> int:
        """How far the story is known."""
        return self._starts[-1] + (self._live.scout.reach if self._live else 0)

    @property
    def reach_is_end(self) -> bool:
        return not self._live or self._live.scout.done

    @property
    def at_end(self) -> bool:
        return self.reach_is_end and self.place >= self.reach

    @property
    def formed_at(self) -> int | None:
        """Where a strategy's first formation ends."""
        if self._formed_at:
            return self._formed_at[0]
        formed_at = self._live.scout.formed_at if self._live else None
        return self._starts[-1] + formed_at if formed_at else None

    @property
    def moves(self) -> int:
        """The changes by hand up to the place on show."""
        return bisect_right(self.moves_at, self.place)

    @property
    def was_helped(self) -> bool:
        return any(
            each.helped for each in self._chapters[: bisect_right(self._starts, self.place) - 1]
        )

    def samples(self) -> tuple[Sample, ...]:
        live, start = self._live.scout.samples if self._live else [], self._starts[-1]
        return (*self._samples, *([_later(each, start) for each in live] if start else live))

    def phase(self) -> Phase:
        """The one that the next event belongs to."""
        number = bisect_right(self._starts, self.place) - 1
        start, end = self._starts[number], self.reach if self.reach_is_end else None
        formed_at, by_hand = self._live.scout.formed_at if self._live else None, False
        if number < len(self._chapters):
            chapter, end = self._chapters[number], self._starts[number + 1]
            formed_at, by_hand = chapter.formed_at, chapter.by_hand
        if not formed_at:
            return Phase(start, end, by_hand)
        middle = start + formed_at
        return Phase(start, middle, by_hand) if self.place < middle else Phase(middle, end, by_hand)

    def descent(self) -> range:
        """The places over which the live run loses most of a great many duplicates, if it does."""
        scout, start = self._live.scout if self._live else None, self._starts[-1]
        if scout and scout.formed_at is not None:
            samples = scout.samples[bisect_left(scout.samples, (scout.formed_at,)) :]
            most = samples[0].duplicates if samples else 0
            for sample in samples if most >= _MANY_DUPLICATES else ():
                if sample.duplicates <= most // 10:
                    return range(start + scout.formed_at, start + sample.place)
        return range(0)

    def explore(self, deadline: float) -> None:
        if self._live:
            self._live.scout.explore(deadline)

    def explore_all(self, check: Callable[[], object]) -> int:
        """Returns the story's length, or raises its strategy's failure. `check` is called often."""
        while not self.reach_is_end:
            self.explore(0)
            check()
        if self._live and self._live.scout.failure:
            raise self._live.scout.failure
        return self.reach

    def seek(self, place: int, deadline: float) -> bool:
        """As `Timeline.seek`. A place between two chapters needs no replay of the earlier one."""
        place, start, chapter = max(place, 0), self._starts[self._number], self.chapter
        if not self._live:
            place = min(place, self.reach)
        if place < start or (chapter and place > start + chapter.length) or self._ends_run(place):
            self._number = bisect_right(self._starts, place) - 1
            self._part = self._open(self._number)
        return self._part.seek(place - self._starts[self._number], deadline)

    def settle(self) -> None:
        self._part.settle()

    def settled(self) -> Position:
        return self._part.settled()

    def told(self, new_live_run: Callable[[], Run]) -> tuple[Chapter, ...]:
        """The chapters that lead to the place on show, which must be settled."""
        before, chapter, length = self._chapters[: self._number], self.chapter, self._part.place
        if length == 0:
            return tuple(before)
        if chapter is None and self._live:
            scout = self._live.scout
            chapter = Stretch(new_live_run, length, tuple(scout.samples), scout.formed_at)
        assert chapter
        return (*before, chapter.cut_at(length) if isinstance(chapter, Stretch) else chapter)

    def _ends_run(self, place: int) -> bool:
        """A run that changes nothing still has an ending to show."""
        return bool(self._live) and self.reach_is_end and place == self.reach == self._starts[-1]

    def _open(self, number: int) -> Timeline | EditTimeline:
        if number == len(self._chapters):
            return self._tail
        if isinstance(chapter := self._chapters[number], Edit):
            return EditTimeline(chapter)
        if not self._replayed or self._replayed[0] is not chapter:
            self._replayed = chapter, Timeline(chapter.new_run())
        return self._replayed[1]


def _later(sample: Sample, events: int) -> Sample:
    return sample._replace(place=sample.place + events)
