"""What lies where in a story: its finished chapters, and then the run that takes over."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from viewer.story.chapters import Chapter
from viewer.story.timeline import Sample, Scout

_MANY_DUPLICATES = 20


class Phase(NamedTuple):
    """A part that is paced as one. `end` is None while it is not in sight."""

    start: int
    end: int | None
    by_hand: bool


class Contents:
    """It grows as the scout explores the last run. Without one, the chapters are all there is."""

    def __init__(self, chapters: Sequence[Chapter], scout: Scout | None) -> None:
        self.chapters, self.scout = chapters, scout
        self.starts = [0, *accumulate(chapter.length for chapter in chapters)]
        placed = list(zip(self.starts, chapters, strict=False))
        self._samples = [_later(each, start) for start, part in placed for each in part.samples]
        self.moves_at = tuple(start + part.length for start, part in placed if part.by_hand)
        """Where each change by hand ends."""

    @property
    def reach(self) -> int:
        """How far the story is known."""
        return self.starts[-1] + (self.scout.reach if self.scout else 0)

    @property
    def reach_is_end(self) -> bool:
        return not self.scout or self.scout.done

    @property
    def formed_at(self) -> int | None:
        """Where a strategy's first formation ends."""
        parts = zip(self.starts, [*self.chapters, self.scout], strict=True)
        return next((at + part.formed_at for at, part in parts if part and part.formed_at), None)

    def number_at(self, place: int) -> int:
        """Of the chapter that the next event belongs to, where the last run counts as one."""
        return bisect_right(self.starts, place) - 1

    def samples(self) -> tuple[Sample, ...]:
        last, start = self.scout.samples if self.scout else [], self.starts[-1]
        return (*self._samples, *([_later(each, start) for each in last] if start else last))

    def phase_at(self, place: int) -> Phase:
        number = self.number_at(place)
        start, end = self.starts[number], self.reach if self.reach_is_end else None
        formed_at, by_hand = self.scout.formed_at if self.scout else None, False
        if number < len(self.chapters):
            chapter, end = self.chapters[number], self.starts[number + 1]
            formed_at, by_hand = chapter.formed_at, chapter.by_hand
        if not formed_at:
            return Phase(start, end, by_hand)
        middle = start + formed_at
        return Phase(start, middle, by_hand) if place < middle else Phase(middle, end, by_hand)

    def descent(self) -> range:
        """The places over which the last run loses most of a great many duplicates, if it does."""
        scout, start = self.scout, self.starts[-1]
        if scout and scout.formed_at is not None:
            samples = scout.samples[bisect_left(scout.samples, (scout.formed_at,)) :]
            most = samples[0].duplicates if samples else 0
            for sample in samples if most >= _MANY_DUPLICATES else ():
                if sample.duplicates <= most // 10:
                    return range(start + scout.formed_at, start + sample.place)
        return range(0)

    def explore(self, deadline: float) -> None:
        if self.scout:
            self.scout.explore(deadline)

    def explore_all(self, check: Callable[[], object]) -> int:
        """Returns the story's length, or raises its strategy's failure. `check` is called often."""
        while not self.reach_is_end:
            self.explore(0)
            check()
        if self.scout and self.scout.failure:
            raise self.scout.failure
        return self.reach


def _later(sample: Sample, events: int) -> Sample:
    return sample._replace(place=sample.place + events)
