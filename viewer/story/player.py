"""Playing a run in time: the changes by hand that led to it, and then its own events."""

import time
from dataclasses import dataclass

from automata.model.events import Event
from automata.support.errors import InputError
from automata.tables.shapes import Squares
from viewer.story import captions, pacing
from viewer.story.captions import Caption
from viewer.story.chapters import Edit, Stretch
from viewer.story.pacing import FLAT_OUT, STORY, Metronome, Story
from viewer.story.position import Position
from viewer.story.reel import Reel
from viewer.story.setup import Setup, is_organise
from viewer.story.timeline import Scout, Timeline

_OPENING_SECONDS, _INTERVAL_SECONDS, _SECONDS_BETWEEN_MOVES = 1.2, 1.8, 0.9
_READABLE_RATE, _RATE_BY_HAND = 7, 2.2
_MOST_CHARGED_SECONDS = 0.4  # for one tick of scouting, which may have gone on compiling
_EVENTS_TO_BRAKE_IN = 2000
_FOREVER = 2**62


@dataclass(frozen=True)
class Scene:
    """What is on show. `event` led to it from the last scene, unless others came between."""

    position: Position
    caption: Caption
    event: Event | None = None
    transition: float = pacing.transition_seconds(_RATE_BY_HAND)
    moved: Squares = ()
    """The squares that changed hands last."""
    marks_restless: bool = False
    """Whether to mark the tiles that the strategy will work on next."""


class Player:
    """One setup. If no run can start from it, `refusal` says why and there is only a position."""

    scene: Scene

    def __init__(self, setup: Setup, story: Story = pacing.WATCHING, chapter: int = 0) -> None:
        """It waits at the start of a chapter of the past, or after the last."""
        self.setup, self._story = setup, story
        self.timeline: Timeline | None = None
        """Of the run that follows the past."""
        self.refusal = ""
        try:
            self.timeline = Timeline(setup.run())
            last = self.timeline.position
        except InputError as error:
            self.refusal, last = str(error), Position.of_tiling(setup.board)
        self._obstacle = None if self.refusal else setup.obstacle
        self.reel = Reel(setup.past, last, None if setup.waits else self.timeline, chapter)
        self._shown_place = self.reel.place
        self.scene = Scene(self.reel.position, self._standing_caption())
        self.playing = False
        self.rate = 0.0
        """Events a second, as last played."""
        self.goal: int | None = None
        """A place that is still being sought."""
        self.scouting_seconds = 0.0
        """How much longer to look ahead while paused."""
        self._metronome, self._due = Metronome(), 0

    @property
    def place(self) -> int:
        """Where the playhead is, or will soon be."""
        return self.reel.place if self.goal is None else self.goal

    @property
    def restless(self) -> bool:
        """Whether there is anything for `tick` to do."""
        scouting = self.scouting_seconds > 0 and not self.reel.reach_is_end
        return self.playing or self.goal is not None or scouting

    def play(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, a board of loose squares is first left to be looked at."""
        self.pause()
        self.playing, self._due = True, self.place
        is_opening = not at_once and (self.scene.position.distinct == 0 or self.reel.chapter)
        self._metronome = Metronome(_OPENING_SECONDS if is_opening and self.place == 0 else 0)

    def pause(self) -> None:
        self.playing, self.goal = False, None

    def settle(self) -> None:
        """Pause between two rules, where the position can be worked on."""
        self.pause()
        self.reel.settle()
        if self.reel.place != self._shown_place:
            self._show(_RATE_BY_HAND)

    def seek(self, place: int, patience: float = 0.2) -> None:
        """Later ticks go on with it, if it takes longer than this many seconds."""
        self.pause()
        self.goal = place if place != self.reel.place else None
        self.tick(0, STORY, patience if self.goal is not None else 0)

    def show_edit(self) -> None:
        """Go to the end of a short change by hand, slowly enough to follow it."""
        self.reel.seek(self.reel.reach, 0)
        self._show(_RATE_BY_HAND)

    def tick(self, seconds: float, speed: float, budget: float) -> None:
        """Let `seconds` pass, working for about `budget` seconds at most."""
        started = time.perf_counter()
        if self.goal is not None:
            if self.reel.seek(self.goal, started + budget):
                self.goal = None
            self._show(2 * _RATE_BY_HAND)
        elif self.playing:
            self.reel.explore(started + budget / 2)
            self._play(seconds, speed, time.perf_counter() + budget / 2)
        elif budget and self.restless:
            self.reel.explore(started + budget)
            self.scouting_seconds -= min(time.perf_counter() - started, _MOST_CHARGED_SECONDS)

    def _play(self, seconds: float, speed: float, deadline: float) -> None:
        reel = self.reel
        place, goal, phase, phase_end = reel.place, reel.reach, reel.phase(), _FOREVER
        self.rate = speed
        if speed == STORY:
            story = pacing.BY_HAND if phase.by_hand else self._story
            length = None if phase.end is None else phase.end - phase.start
            self.rate = _RATE_BY_HAND if length == 1 else story.rate(place - phase.start, length)
            if place in (descent := reel.descent()):
                self.rate = min(self.rate, max(len(descent) / story.descent_seconds, story.slowest))
            phase_end = _FOREVER if phase.end is None else phase.end
            if phase.end is None:  # keep behind the scout, to have time to slow down for the end
                goal = max(goal - min(goal // 2, _EVENTS_TO_BRAKE_IN), place)
        if speed != FLAT_OUT:
            # Events that one tick has no time for stay due.
            due = max(self._due, place) + self._metronome.due(seconds, self.rate)
            goal = self._due = min(due, phase_end, goal)
        if goal > place or reel.at_end:
            reel.seek(goal, deadline)
        if reel.place > place or reel.at_end:
            self._show(self.rate)
            if reel.place == phase_end:
                rest = _SECONDS_BETWEEN_MOVES if phase.by_hand else _INTERVAL_SECONDS
                self._metronome = Metronome(rest)
        self.playing = not reel.at_end

    @property
    def _is_organising(self) -> bool:
        return self.reel.run is not None and is_organise(self.reel.run.strategy)

    def _show(self, rate: float) -> None:
        reel, change = self.reel, self.reel.last_change
        event = change[1] if change and reel.place == self._shown_place + 1 else None
        moved = tuple(change[0].newcomers(change[1])) if change and not reel.position.proper else ()
        transition = pacing.transition_seconds(rate or 1)
        caption, restless = self._caption(rate), self._is_organising
        self.scene = Scene(reel.position, caption, event, transition, moved, restless)
        self._shown_place = reel.place

    def _caption(self, rate: float) -> Caption:
        reel, change, chapter = self.reel, self.reel.last_change, self.reel.chapter
        is_solved_by_hand = chapter and reel.position.proper
        if reel.at_end and self.timeline and not (self.setup.waits or is_solved_by_hand):
            return self._ending(self.timeline.scout)
        if not change or is_solved_by_hand or self._has_just_formed:
            return self._standing_caption()
        if isinstance(chapter, Edit) and chapter.caption:
            return self._standing_caption() if reel.position.complete else chapter.caption
        if rate >= _READABLE_RATE and reel.run and not (chapter and chapter.by_hand):
            name = reel.run.strategy.partition(":")[0]
            if name in captions.AT_SPEED and reel.run.steps:
                return captions.AT_SPEED[name]
        tell = captions.of_organising if self._is_organising else captions.of_event
        return tell(*change, in_detail=rate < _READABLE_RATE)

    @property
    def _has_just_formed(self) -> bool:
        reel = self.reel
        by_hand = isinstance(reel.chapter, Stretch) and reel.place in reel.moves_at
        return by_hand or reel.place == reel.formed_at

    def _ending(self, scout: Scout) -> Caption:
        if scout.failure:
            return Caption("Failed", str(scout.failure))
        if self._obstacle and scout.run.outcome == "limit":
            return Caption("No solution", self._obstacle)
        return captions.of_ending(self.reel.position, scout.run.outcome, scout.run.steps)

    def _standing_caption(self) -> Caption:
        reel, challenge = self.reel, self.setup.challenge
        if self.refusal and reel.at_end:
            return Caption("Not ready", self.refusal)
        if self._obstacle and reel.place == 0:
            return Caption("No solution", self._obstacle)
        if challenge:
            return captions.of_challenge(challenge, reel.position, reel.moves, reel.was_helped)
        return captions.of_position(reel.position)
