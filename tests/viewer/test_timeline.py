import math
import random

import pytest

from strategies.base import Strategy
from strategies.running.run import Run
from viewer.story import pacing, timeline
from viewer.story.player import Player
from viewer.story.position import Position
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
        position, tiling = Position.of_run(run), run.tiling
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
    player = Player(Setup.of(Run(board, strategy, seed)))
    player.timeline.scout.explore(math.inf)
    player.play()
    places = [0]
    while player.playing:
        player.tick(0.05, pacing.STORY, math.inf)
        places.append(player.place)
    assert 10 < 0.05 * len(places) < 60
    formed, end = player.timeline.scout.formed_at, places[-1]
    for place in 1, 2, formed - 1, formed, formed + 1, end - 2, end - 1:
        assert places.count(place) >= 4, place


def test_a_fixed_speed_is_kept():
    player = Player(Setup.of(Run(seed=7)))
    player.play()
    while player.place == 0:
        player.tick(1 / 60, 30, 1)
    for _ in range(600):
        player.tick(1 / 60, 30, 1)
    assert 297 <= player.place <= 301


def test_a_strategy_that_fails_ends_the_timeline_with_its_error():
    class Failing(Strategy):
        def step(self, run):
            run.transform(run.moves()[0] if run.steps < 3 else None)

    player = Player(Setup.of(Run(seed=7), Failing))
    player.play()
    while player.playing:
        player.tick(0.05, 100, 1)
    assert player.scene.caption.title == "Failed"
    assert "Failing failed in step 4" in player.scene.caption.words
    assert player.scene.position.complete


@pytest.mark.parametrize(("strategy", "seed"), [("organise", 2), ("organise:shed=no", 1)])
def test_organise_is_told_in_its_own_words_within_a_minute(strategy, seed):
    player, titles, seconds = Player(Setup.of(Run("6x10", strategy, seed))), set(), 0
    player.play()
    while player.playing:
        player.tick(0.05, pacing.STORY, math.inf)
        titles.add(player.scene.caption.title)
        seconds += 0.05
    assert 10 < seconds < 60 and player.scene.position.proper
    assert {"Defect", "Organise", "Solved"} <= titles and "Hand over" not in titles


@pytest.mark.slow
def test_the_heptominoes_take_under_a_minute_and_linger_on_the_fall_of_their_duplicates():
    player, places = Player(Setup.of(Run("heptominoes", "balance", 1))), []
    player.reel.explore(math.inf)
    player.play()
    while player.playing:
        player.tick(0.05, pacing.STORY, math.inf)
        places.append(player.place)
    assert player.scene.position.proper and 0.05 * len(places) < 60
    assert 0.05 * sum(place in player.reel.descent() for place in places) >= 10
