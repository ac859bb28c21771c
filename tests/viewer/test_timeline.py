import math
import random

import pytest

from strategies.base import Strategy
from strategies.running.run import Run
from viewer.story import pacing, timeline
from viewer.story.playhead import Playhead
from viewer.story.scene import position_of
from viewer.story.setup import Setup
from viewer.story.timeline import Timeline


class Bursting(Strategy):
    """Its steps hold hundreds of events each."""

    def step(self, run):
        run.dissolve(run.tiling.duplicated())
        run.form()


@pytest.mark.parametrize(
    ("strategy", "limit", "board"),
    [
        ("metropolis", 300, "6x10"),
        pytest.param("metropolis", 300, "11x15 wrap: torus", marks=pytest.mark.slow),
        ("organise", 300, "6x10"),
        ("reform:pick=patch:freeze=yes", 4, "6x10"),
        ("wander", 4, "6x10"),
        ("place", 4, "6x10"),
        (Bursting, 4, "6x10"),
    ],
)
def test_any_place_shows_what_the_events_up_to_there_give(strategy, limit, board):
    run = Run(board, strategy, 3, limit=limit)
    line = Timeline(run.copy())
    positions = [line.position]
    for event in run:
        if event.kind not in timeline.UNSEEN_EVENTS:
            positions.append(positions[-1].after(event))
    for place in [*random.Random(1).choices(range(len(positions)), k=60), 0, len(positions) - 1]:
        assert line.seek(place, math.inf)
        assert (line.place, line.position) == (place, positions[place])
        assert (line.position.roles == positions[place].roles).all()
    assert line.at_end and line.position == run.tiling
    assert line.run.result() == run.result()


def test_a_position_agrees_with_the_tiling_that_it_stands_for():
    run = Run("......../......../##....../........", seed=1, size=6)
    for _ in range(40):
        run.advance(3)
        position, tiling = position_of(run), run.tiling
        assert (position.tiles, position.shapes) == (tiling.tiles, tiling.shapes)
        assert position == tiling and position.tile_at(1, 4) == tiling.tile_at(1, 4)


def test_a_million_steps_can_be_scrubbed_with_few_snapshots():
    def new_run():
        return Run("6x10", "uniform", 5, keep_going=True)

    line = Timeline(new_run())
    line.seek(10**9, math.inf)
    assert line.run.steps == 1_000_000
    assert len(line.scout.snapshots) <= timeline.MOST_SNAPSHOTS
    assert len(line.scout.samples) < 1200  # each phase is sampled from its own start
    for place in 777_777, 1234, 999_999:
        run = new_run()
        while run.changes < place:
            run.advance(place - run.changes)
        line.seek(place, math.inf)
        assert line.position == run.tiling


def test_snapshots_of_a_large_board_are_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_SNAPSHOT_BYTES", 2_000_000)
    line = Timeline(Run("40x60", seed=1, limit=50_000))
    line.seek(10**9, math.inf)
    assert sum(snapshot.nbytes for _, snapshot in line.scout.snapshots) <= 2_000_000


def test_the_scout_finds_the_very_end_of_a_long_formation():
    line = Timeline(Run("40x60", seed=1, limit=1000))
    line.seek(10**9, math.inf)
    assert line.scout.formed_at == Run("40x60", "form", 1).finish().changes
    assert sum(sample.place > line.scout.formed_at for sample in line.scout.samples) > 20


@pytest.mark.parametrize(
    ("board", "strategy", "seed"),
    [("6x10", "metropolis", 7), ("3x20", "uniform", 1), ("40x60", "metropolis", 2)],
)
def test_a_story_is_slow_at_both_ends_of_a_phase_and_over_within_a_minute(board, strategy, seed):
    playhead = Playhead(Setup.of(Run(board, strategy, seed)))
    playhead.timeline.scout.explore(math.inf)
    playhead.play()
    places = [0]
    while playhead.playing:
        playhead.tick(0.05, pacing.STORY, math.inf)
        places.append(playhead.place)
    assert 10 < 0.05 * len(places) < 60
    formed, end = playhead.timeline.scout.formed_at, places[-1]
    for place in 1, 2, formed - 1, formed, formed + 1, end - 2, end - 1:
        assert places.count(place) >= 4, place


def test_a_fixed_speed_is_kept():
    playhead = Playhead(Setup.of(Run(seed=7)))
    playhead.play()
    while playhead.place == 0:
        playhead.tick(1 / 60, 30, 1)
    for _ in range(600):
        playhead.tick(1 / 60, 30, 1)
    assert 297 <= playhead.place <= 301


def test_a_strategy_that_fails_ends_the_timeline_with_its_error():
    class Failing(Strategy):
        def step(self, run):
            run.transform(run.moves()[0] if run.steps < 3 else None)

    playhead = Playhead(Setup.of(Run(seed=7), Failing))
    playhead.play()
    while playhead.playing:
        playhead.tick(0.05, 100, 1)
    assert playhead.scene.caption.title == "Failed"
    assert "Failing failed in step 4" in playhead.scene.caption.words
    assert playhead.scene.position.complete


@pytest.mark.parametrize(("strategy", "seed"), [("organise", 2), ("organise:shed=no", 1)])
def test_organise_is_told_in_its_own_words_within_a_minute(strategy, seed):
    playhead, titles, seconds = Playhead(Setup.of(Run("6x10", strategy, seed))), set(), 0
    playhead.play()
    while playhead.playing:
        playhead.tick(0.05, pacing.STORY, math.inf)
        titles.add(playhead.scene.caption.title)
        seconds += 0.05
    assert 10 < seconds < 60 and playhead.scene.position.proper
    assert {"Defect", "Organise", "Solved"} <= titles and "Hand over" not in titles


@pytest.mark.slow
def test_the_heptominoes_take_under_a_minute_and_linger_on_the_fall_of_their_duplicates():
    playhead, places = Playhead(Setup.of(Run("heptominoes", "balance", 1))), []
    playhead.contents.explore(math.inf)
    playhead.play()
    while playhead.playing:
        playhead.tick(0.05, pacing.STORY, math.inf)
        places.append(playhead.place)
    assert playhead.scene.position.proper and 0.05 * len(places) < 60
    assert 0.05 * sum(place in playhead.contents.descent() for place in places) >= 10
