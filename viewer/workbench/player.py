"""Playing a run in time: its own events at some speed, or the events of a change by hand."""

import time
from collections import deque
from dataclasses import dataclass

from automata.model.events import Event
from automata.support.errors import InputError
from viewer.workbench import captions, pacing
from viewer.workbench.captions import Caption
from viewer.workbench.pacing import FLAT_OUT, STORY, Metronome, Story
from viewer.workbench.position import Position
from viewer.workbench.setup import Setup
from viewer.workbench.timeline import Timeline

_OPENING_SECONDS, _INTERVAL_SECONDS = 1.2, 1.8
_READABLE_RATE, _RATE_BY_HAND = 7, 2.2
_MOST_CHARGED_SECONDS = 0.4  # for one tick of scouting, which may have gone on compiling
_FOREVER = 2**62


@dataclass(frozen=True)
class Scene:
    """What is on show. `event` led to it from the last scene, unless others came between."""

    position: Position
    caption: Caption
    event: Event | None = None
    transition: float = pacing.transition_seconds(_RATE_BY_HAND)


class Player:
    """One setup. If no run can start from it, `refusal` says why and there is only a position."""

    scene: Scene

    def __init__(self, setup: Setup, story: Story = pacing.WATCHING) -> None:
        self.setup, self._story = setup, story
        self.timeline: Timeline | None = None
        self.refusal = ""
        try:
            self.timeline = Timeline(setup.run())
            position = self.timeline.position
        except InputError as error:
            self.refusal, position = str(error), Position.of_tiling(setup.board)
        self.start = position
        self._show_start()
        self.playing = False
        self.rate = 0.0
        """Events a second, as last played."""
        self.goal: int | None = None
        """A place that is still being sought."""
        self.scouting_seconds = 0.0
        """How much longer to look ahead while paused."""
        self._metronome, self._due = Metronome(), 0
        self._prelude: deque[Event] = deque()
        self._prelude_length = 0

    @property
    def place(self) -> int:
        """Where the playhead is, or will soon be."""
        return self.goal if self.goal is not None else self.timeline.place if self.timeline else 0

    @property
    def restless(self) -> bool:
        """Whether there is anything for `tick` to do."""
        scouting = self.scouting_seconds > 0 and self.timeline and not self.timeline.scout.done
        return bool(self.playing or self.goal is not None or self._prelude or scouting)

    def open_with(self, before: Position, events: list[Event]) -> None:
        """First show the events that led from another position to the start of this run."""
        self._prelude, self._prelude_length = deque(events), len(events)
        self._metronome = Metronome()
        if events:
            self.scene = Scene(before, self.scene.caption)
            self._play_prelude(0)

    def play(self) -> None:
        self.pause()
        self.playing, self._due = True, self.place
        self._metronome = Metronome(_OPENING_SECONDS if self.scene.position.distinct == 0 else 0)

    def pause(self) -> None:
        self.playing, self.goal = False, None
        if self._prelude:
            self._prelude.clear()
            self._show_start()

    def settle(self) -> None:
        """Pause between two rules, where the position can be worked on."""
        self.pause()
        if self.timeline and self.timeline.place < self.timeline.run.changes:
            self.timeline.settle()
            self._show(self.timeline, _RATE_BY_HAND)

    def seek(self, place: int, patience: float = 0.2) -> None:
        """Later ticks go on with it, if it takes longer than this many seconds."""
        self.pause()
        self.goal = place if self.timeline and place != self.timeline.place else None
        self.tick(0, STORY, patience if self.goal is not None else 0)

    def tick(self, seconds: float, speed: float, budget: float) -> None:
        """Let `seconds` pass, working for about `budget` seconds at most."""
        timeline, started = self.timeline, time.perf_counter()
        if self._prelude:
            self._play_prelude(seconds)
        elif timeline and self.goal is not None:
            if timeline.seek(self.goal, started + budget):
                self.goal = None
            self._show(timeline, 2 * _RATE_BY_HAND)
        elif timeline and self.playing:
            timeline.scout.explore(started + budget / 2)
            self._play(timeline, seconds, speed, time.perf_counter() + budget / 2)
        elif timeline and budget and self.restless:
            timeline.scout.explore(started + budget)
            self.scouting_seconds -= min(time.perf_counter() - started, _MOST_CHARGED_SECONDS)

    def _play(self, timeline: Timeline, seconds: float, speed: float, deadline: float) -> None:
        place, scout = timeline.place, timeline.scout
        goal, phase_end = scout.reach, _FOREVER
        self.rate = speed
        if speed == STORY:
            start, end = 0, scout.formed_at
            if end is not None and place >= end:
                start, end = end, scout.reach if scout.done else None
            self.rate = self._story.rate(place - start, None if end is None else end - start)
            phase_end = _FOREVER if end is None else end
        if speed != FLAT_OUT:
            # Events that one tick has no time for stay due.
            due = max(self._due, place) + self._metronome.due(seconds, self.rate)
            goal = self._due = min(due, phase_end, goal)
        if goal > place or timeline.at_end:
            timeline.seek(goal, deadline)
        if timeline.place > place or timeline.at_end:
            self._show(timeline, self.rate)
            if timeline.place == phase_end:
                self._metronome = Metronome(_INTERVAL_SECONDS)
        self.playing = not timeline.at_end

    def _show(self, timeline: Timeline, rate: float) -> None:
        position, change = timeline.position, timeline.last_change
        if timeline.at_end and timeline.scout.failure:
            caption = Caption("Failed", str(timeline.scout.failure))
        elif timeline.at_end:
            caption = captions.of_ending(position, timeline.run.outcome, timeline.run.steps)
        elif change and timeline.place != timeline.scout.formed_at:
            caption = captions.of_event(*change, in_detail=rate < _READABLE_RATE)
        else:
            caption = captions.of_position(position)
        event = change[1] if change and change[0] is self.scene.position else None
        self.scene = Scene(position, caption, event, pacing.transition_seconds(rate or 1))

    def _play_prelude(self, seconds: float) -> None:
        length = self._prelude_length
        rate = pacing.BY_HAND.rate(length - len(self._prelude), length)
        due = min(self._metronome.due(seconds, rate), len(self._prelude))
        for _ in range(due):
            before, event = self.scene.position, self._prelude.popleft()
            caption = captions.of_event(before, event, in_detail=rate < _READABLE_RATE)
            transition = pacing.transition_seconds(rate if length > 1 else _RATE_BY_HAND)
            self.scene = Scene(
                before.after(event), caption, event if due == 1 else None, transition
            )
        position = self.scene.position
        if due and not self._prelude and (position.proper or event.kind == "defect"):
            caption = self._standing_caption(position)
            self.scene = Scene(position, caption, self.scene.event, self.scene.transition)

    def _show_start(self) -> None:
        self.scene = Scene(self.start, self._standing_caption(self.start))

    def _standing_caption(self, position: Position) -> Caption:
        return (
            Caption("Not ready", self.refusal) if self.refusal else captions.of_position(position)
        )
