"""The place in a story that is on show, and how it moves on in time."""

import time
from bisect import bisect_right
from dataclasses import replace

from automata.model.position import Position
from automata.support.errors import InputError
from strategies.running.run import Run
from strategies.running.start import better_strategy
from viewer.story import captions, pacing
from viewer.story.captions import Caption
from viewer.story.chapters import Chapter, Edit, EditTimeline, Stretch
from viewer.story.contents import Contents
from viewer.story.pacing import FLAT_OUT, RATE_BY_HAND, STORY, Metronome, Story
from viewer.story.scene import Scene
from viewer.story.settings import is_for_whole_set
from viewer.story.setup import Setup
from viewer.story.timeline import Timeline

SCOUTING_SECONDS = 1.5

_OPENING_SECONDS, _INTERVAL_SECONDS, _SECONDS_BETWEEN_MOVES = 1.2, 1.8, 0.9
_READABLE_RATE = 7
_MOST_CHARGED_SECONDS = 0.4  # for one tick of scouting, which may have gone on compiling
_EVENTS_TO_BRAKE_IN = 2000


class Playhead:
    """In one setup's story. If no run can follow its past, `refusal` says why."""

    def __init__(self, setup: Setup, story: Story = pacing.WATCHING, chapter: int = 0) -> None:
        """It waits at the start of a chapter of the past, or after the last."""
        self.setup, self._story, self.refusal = setup, story, ""
        self.timeline: Timeline | None = None
        """Of the run that follows the past."""
        try:
            self.timeline = Timeline(setup.run(), setup.roster)
        except InputError as error:
            self.refusal = str(error)
        last = setup.position()
        live = None if setup.waits else self.timeline
        self.contents = Contents(setup.past, live.scout if live else None)
        self._last_part = live or EditTimeline(Edit(last, (), last))
        self._replayed: tuple[Stretch, Timeline] | None = None
        self._open(chapter)
        self._shown_place = self.place
        self.scene = Scene(self.part.position, self._standing_caption())
        self.playing = False
        self.rate = 0.0
        """Events a second, as last played."""
        self.goal: int | None = None
        """A place that is still being sought."""
        self.scouting_seconds = SCOUTING_SECONDS
        """How much longer to look ahead while paused."""
        self._metronome, self._due = Metronome(), 0

    @property
    def place(self) -> int:
        return self.contents.starts[self._number] + self.part.place

    @property
    def destination(self) -> int:
        """Where the playhead is, or will soon be."""
        return self.place if self.goal is None else self.goal

    @property
    def at_end(self) -> bool:
        return self.contents.reach_is_end and self.place >= self.contents.reach

    @property
    def run(self) -> Run | None:
        """The run on show, unless it is an edit that is on show."""
        return self.part.run if isinstance(self.part, Timeline) else None

    @property
    def moves(self) -> int:
        """The changes by hand up to the place on show."""
        return bisect_right(self.contents.moves_at, self.place)

    @property
    def restless(self) -> bool:
        """Whether there is anything for `tick` to do."""
        scouting = self.scouting_seconds > 0 and not self.contents.reach_is_end
        return self.playing or self.goal is not None or scouting

    def play(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, a board of loose squares is first left to be looked at."""
        self.playing, self.goal, self._due = True, None, self.place
        is_opening = not at_once and (self.scene.position.distinct == 0 or self.chapter)
        self._metronome = Metronome(_OPENING_SECONDS if is_opening and self.place == 0 else 0)

    def pause(self) -> None:
        self.playing, self.goal = False, None

    def settle(self) -> Position:
        """Pause between two rules, where the position can be worked on."""
        self.pause()
        self.part.settle()
        if self.place != self._shown_place:
            self._show(RATE_BY_HAND)
        return self.scene.position

    def seek(self, place: int, patience: float = 0.2, rate: float = 2 * RATE_BY_HAND) -> None:
        """Later ticks go on with it, if it takes longer than this many seconds."""
        self.pause()
        if place != self.place:
            self.goal = None if self._go_to(place, time.perf_counter() + patience) else place
            self._show(rate)

    def tick(self, seconds: float, speed: float, budget: float) -> None:
        """Let `seconds` pass, working for about `budget` seconds at most."""
        started = time.perf_counter()
        if self.goal is not None:
            self.seek(self.goal, budget)
        elif self.playing:
            self.contents.explore(started + budget / 2)
            self._play(seconds, speed, time.perf_counter() + budget / 2)
        elif self.restless:
            self.contents.explore(started + budget)
            self.scouting_seconds -= min(time.perf_counter() - started, _MOST_CHARGED_SECONDS)

    def told(self) -> tuple[Chapter, ...]:
        """Settle, and give the chapters that lead to the place on show."""
        self.settle()
        before, chapter, length = self.setup.past[: self._number], self.chapter, self.part.place
        if chapter is None and (scout := self.contents.scout):
            new_run = replace(self.setup, past=()).run
            chapter = Stretch(new_run, length, tuple(scout.samples), scout.formed_at)
        if not (chapter and length):
            return before
        return (*before, chapter.cut_at(length) if isinstance(chapter, Stretch) else chapter)

    def _open(self, number: int) -> None:
        self._number, self.chapter = number, (*self.setup.past, None)[number]
        self.part: Timeline | EditTimeline = self._last_part
        if isinstance(self.chapter, Edit):
            self.part = EditTimeline(self.chapter)
        elif self.chapter:
            if not self._replayed or self._replayed[0] is not self.chapter:
                self._replayed = self.chapter, Timeline(self.chapter.new_run(), self.setup.roster)
            self.part = self._replayed[1]

    def _go_to(self, place: int, deadline: float) -> bool:
        """As `Timeline.seek`. A place between two chapters needs no replay of the earlier one."""
        contents, start = self.contents, self.contents.starts[self._number]
        place = max(place if contents.scout else min(place, contents.reach), 0)
        is_elsewhere = place < start or (self.chapter and place > start + self.chapter.length)
        # A run that changes nothing still has an ending to show.
        is_idle_run = contents.scout and contents.scout.done and not contents.scout.reach
        if is_elsewhere or (is_idle_run and place == contents.reach):
            self._open(contents.number_at(place))
        return self.part.seek(place - contents.starts[self._number], deadline)

    def _play(self, seconds: float, speed: float, deadline: float) -> None:
        place, goal, phase = self.place, self.contents.reach, self.contents.phase_at(self.place)
        self.rate = speed
        if speed == STORY:
            story = pacing.BY_HAND if phase.by_hand else self._story
            length = None if phase.end is None else phase.end - phase.start
            self.rate = RATE_BY_HAND if length == 1 else story.rate(place - phase.start, length)
            if place in (descent := self.contents.descent()):
                self.rate = min(self.rate, max(len(descent) / story.descent_seconds, story.slowest))
            # Keep behind the scout, to have time to slow down for the end.
            behind = max(goal - min(goal // 2, _EVENTS_TO_BRAKE_IN), place)
            goal = behind if phase.end is None else phase.end
        if speed != FLAT_OUT:
            # Events that one tick has no time for stay due.
            due = max(self._due, place) + self._metronome.due(seconds, self.rate)
            goal = self._due = min(due, goal)
        if goal > place or self.at_end:
            self._go_to(goal, deadline)
        if self.place > place or self.at_end:
            self._show(self.rate)
            if speed == STORY and self.place == phase.end:
                rest = _SECONDS_BETWEEN_MOVES if phase.by_hand else _INTERVAL_SECONDS
                self._metronome = Metronome(rest)
        self.playing = not self.at_end

    @property
    def _is_organising(self) -> bool:
        return self.run is not None and self.run.traits.leaves_tiles_unfinished

    def _show(self, rate: float) -> None:
        position, change = self.part.position, self.part.last_change
        event = change[1] if change and self.place == self._shown_place + 1 else None
        moved = tuple(change[0].newcomers(change[1])) if change and not position.proper else ()
        caption, transition = self._caption(rate), pacing.transition_seconds(rate or 1)
        self.scene = Scene(position, caption, event, transition, moved, self._is_organising)
        self._shown_place = self.place

    def _caption(self, rate: float) -> Caption:
        position, change, chapter = self.part.position, self.part.last_change, self.chapter
        is_solved_by_hand, scout = chapter and position.proper, self.contents.scout
        if self.at_end and scout and not is_solved_by_hand:
            if scout.failure:
                return Caption("Failed", str(scout.failure))
            if scout.run.outcome == "limit" and self.setup.obstacle:
                return Caption("No solution", self.setup.obstacle)
            return captions.of_ending(position, scout.run.outcome, scout.run.steps, self._advice)
        formed_by_hand = isinstance(chapter, Stretch) and self.place in self.contents.moves_at
        has_just_formed = formed_by_hand or self.place == self.contents.formed_at
        if not change or is_solved_by_hand or has_just_formed:
            return self._standing_caption()
        if isinstance(chapter, Edit) and chapter.caption:
            return self._standing_caption() if position.complete else chapter.caption
        is_fast = rate >= _READABLE_RATE and self.run and self.run.steps
        if is_fast and self.run and (caption := captions.at_speed(self.run.traits)):
            return caption
        if is_fast and self._advice:
            return Caption("Searching", self._advice)
        tell = captions.of_organising if self._is_organising else captions.of_event
        return tell(*change, in_detail=rate < _READABLE_RATE)

    def _standing_caption(self) -> Caption:
        setup, position = self.setup, self.part.position
        if self.refusal and self.at_end and not (position.proper or setup.challenge):
            return Caption("Not ready", self.refusal)
        if self.place == 0 and not self.refusal and setup.obstacle:
            return Caption("No solution", setup.obstacle)
        if setup.challenge:
            helped = any(each.helped for each in setup.past[: self.contents.number_at(self.place)])
            return captions.of_challenge(setup.challenge, position, self.moves, helped)
        caption = captions.of_position(position)
        is_about_to_fail = is_for_whole_set(setup.board) and not (self.place or position.proper)
        return (
            caption._replace(words=self._advice) if self._advice and is_about_to_fail else caption
        )

    @property
    def _advice(self) -> str:
        better = better_strategy(self.setup.board, self.setup.traits)
        return f"For so many shapes, {better} works best. Press M to choose it." if better else ""
