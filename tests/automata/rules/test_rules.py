"""Each compiled rule against its naive twin: what can happen, and how often."""

from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from pentomata import Run, Tile, read_board
from tests import naive
from tests.boards import LARGE, seeds, starts, tilings, wrapped_tilings
from tests.chance import assert_distribution
from tests.reference import FIGURES

FORMED = FIGURES["first_formation"]["tiling"]
every_kind_of_board = pytest.mark.parametrize(
    "boards",
    [
        pytest.param(tilings, id="flat"),
        pytest.param(partial(tilings, sizes=LARGE), id="large tiles"),
        pytest.param(wrapped_tilings, id="wrapped"),
        pytest.param(partial(wrapped_tilings, sizes=LARGE), id="both", marks=pytest.mark.slow),
    ],
)


def after_events(board, strategy, events=1, samples=2500, **options):
    """How often each position follows, over many seeds."""
    run = Run(board, strategy, 0, **options)
    start, before, found = run.snapshot(), naive.position_of(run.tiling), Counter()
    for seed in range(samples):
        run.restore(start)
        run.reseed(seed)
        position = before
        for event in islice(run, events):
            position = naive.laid_over(position, event.tiles)
        found[position] += 1
    return before, found


@every_kind_of_board
@given(st.data(), seeds)
def test_formation_follows_the_rule(boards, data, seed):
    start = data.draw(starts(boards()))
    with naive.on_surface(start):
        check_formation(start, seed)


def check_formation(start, seed, **rule):
    formation = ":".join(map("=".join, rule.items()))
    position, part = naive.position_of(start), set()
    for event in islice(Run(start, "form", seed, formation=formation), 100):
        unformed = naive.unformed_squares(position, start.size)
        if not unformed & part:
            parts = naive.pieces(frozenset().union(*position))
            (part,) = (each for each in parts if min(unformed) in each)
        after = naive.laid_over(position, event.tiles)
        oversized = [tile for tile in position if len(tile) > start.size]
        if oversized:
            assert event.kind == "dissolve"
            assert after == position - {*oversized} | naive.loose(*oversized)
        else:
            assert event.kind == "defect"
            assert after in naive.defections(position, part, start.size, **rule)
        position = after


@pytest.mark.parametrize(
    "picture",
    [
        "aa.bb/a.ccb/dd.c./d.ee.",  # loose donors, with hosts on one side or two
        "aaabb/acccb/ddeef/ddfff",  # a domino among larger tiles
        "aabbb/accdb/acddd/eeeff/eefff",  # a donor that can break in two
    ],
)
def test_defections_are_uniform(picture):
    before, found = after_events(picture, "form")
    assert_distribution(found, naive.defections(before, frozenset().union(*before)))


def test_formation_escapes_a_cycle():
    runs = [Run("....../#.#.##/#.#.##", "form", seed).finish() for seed in range(60)]
    assert all(run.tiling.complete for run in runs)
    assert any(run.defections > 500 * 10 for run in runs)


def test_a_part_with_no_tiling_is_stuck_after_twenty_tries():
    run = Run("#.#/.../#.#/#.#/.../#.#", "form", 1, size=2).finish()
    assert (run.outcome, run.defections) == ("stuck", 20 * 500 * 10)


def test_a_rectangle_forms_in_one_try():
    run = Run("1x1000", "form", 1).finish()
    assert run.defections > 500 * 1000 and run.tiling.complete
    assert run.changes == run.defections + run.dissolves  # so it never dissolved as a whole


@every_kind_of_board
@settings(max_examples=20)
@given(st.data(), st.sampled_from(["any", "exchange"]), seeds)
def test_moves_are_the_naive_ones_and_can_be_undone(boards, data, kind, seed):
    tiling = data.draw(boards(most_tiles=6))
    with naive.on_surface(tiling):
        check_moves(tiling, kind, seed)


def check_moves(tiling, kind, seed):
    run = Run(tiling, "uniform", seed, moves=kind)
    for _ in range(3):
        before = run.tiling
        listed = {
            naive.laid_over((), pair.tiles): {naive.laid_over((), m.after) for m in pair.moves}
            for pair in run.pairs()
        }
        assert listed == naive.moves(naive.position_of(before), tiling.size, kind == "exchange")
        if not listed:
            break
        move = run.random_move()
        assert move in run.moves() and run.movable_pairs == len(listed)
        run.transform(move)
        assert run.tiling == before.with_tiles(move.after)
        assert move.gain == before.duplicates - run.tiling.duplicates
        assert any(back.after == move.before for back in run.moves())


@every_kind_of_board
@settings(max_examples=30)
@given(st.data(), seeds)
def test_the_list_of_pairs_stays_true(boards, data, seed):
    tiling = data.draw(boards(most_tiles=30))
    run = Run(tiling, "uniform", seed, limit=500, keep_going=True).finish()
    assert Counter(run.moves()) == Counter(Run(run.tiling).moves())


def test_uniform_is_uniform():
    before, found = after_events(FORMED, "uniform")
    pairs = naive.moves(before, 5)
    assert_distribution(
        found, naive.transformations(before, 5, dict.fromkeys(pairs, 1 / len(pairs)))
    )


@pytest.mark.parametrize("keep", ["", "LZ"])
def test_duplicates_chooses_a_tile_and_then_a_pair(keep):
    before, found = after_events(FORMED, f"duplicates:keep={keep}" if keep else "duplicates")
    tiling = read_board(FORMED)
    kept = {frozenset(tile.squares) for tile in tiling.tiles if tile.shape in keep}
    pairs = [pair for pair in naive.moves(before, 5) if not pair & kept]
    copies = Counter(map(naive.shape, before))
    tiles = {tile for pair in pairs for tile in pair if copies[naive.shape(tile)] > 1}
    chances = Counter()
    for tile in tiles:
        own = [pair for pair in pairs if tile in pair]
        chances.update(dict.fromkeys(own, 1 / len(tiles) / len(own)))
    assert_distribution(found, naive.transformations(before, 5, chances))


def test_metropolis_accepts_by_the_increase_in_duplicates():
    before, found = after_events(FIGURES["near_miss"]["tiling"], "metropolis:t=0.8")
    pairs, chances = naive.moves(before, 5), Counter()
    proposals = naive.transformations(before, 5, dict.fromkeys(pairs, 1 / len(pairs)))
    for after, chance in proposals.items():
        increase = len(set(map(naive.shape, before))) - len(set(map(naive.shape, after)))
        chances[after] = chance * min(1, np.exp(-increase / 0.8))
        chances[before] += chance - chances[after]
    assert_distribution(found, chances)


@every_kind_of_board
@given(st.data(), seeds)
def test_wanders_follow_the_rule(boards, data, seed):
    tiling = data.draw(boards())
    with naive.on_surface(tiling):
        check_wanders(tiling, seed)


def check_wanders(tiling, seed):
    run = Run(tiling, "wander", seed, limit=8, keep_going=True)
    position = start = naive.position_of(tiling)
    wanderer = short = just_left = None
    for event in run:
        after = naive.laid_over(position, event.tiles)
        if event.kind == "leave":
            assert event.square in naive.departures(position)
            start, wanderer, handovers = position, event.square, 0
            (short,) = (tile - {wanderer} for tile in position if wanderer in tile)
            just_left = short
        elif naive.around(wanderer) & short and just_left != short:
            assert event.kind == "join" and short | {wanderer} in after
        elif handovers < 200 and (
            choices := naive.handovers(position, wanderer, just_left, tiling.size)
        ):
            assert event.kind == "handover" and after in choices
            (just_left,) = (tile for tile in after if wanderer in tile)
            ((wanderer,),) = (tile for tile in after - position if len(tile) == 1)
            handovers += 1
        else:
            assert event.kind == "undo" and after == start
        position = after
    assert run.outcome == "limit" or not naive.departures(position)


def test_wanders_choose_uniformly():
    before, found = after_events(FORMED, "wander", events=2, samples=5000)
    chances, departures = Counter(), naive.departures(before)
    for square in departures:
        (tile,) = (tile for tile in before if square in tile)
        left = before - {tile} | {tile - {square}} | naive.loose([square])
        choices = naive.handovers(left, square, tile - {square}, 5) or {before}
        chances.update(dict.fromkeys(choices, 1 / len(departures) / len(choices)))
    assert_distribution(found, chances)


def test_a_failed_wander_leaves_the_board_as_it_was():
    before, failures = Run("30x30", "form", 1).finish().tiling, 0
    for seed in range(150):
        run = Run(before, seed=seed)
        if not run.wander():
            failures += 1
            assert run.tiling == before and run.shapes == before.shapes
    assert 10 < failures < 140


@given(starts(), seeds)
def test_placement_follows_the_rule(start, seed):
    check_placement(start, seed)


@pytest.mark.parametrize("board", ["10x12", "3x30", "8x8-centre", "8x8-holes"])
def test_placement_follows_the_rule_where_floods_meet_late(board):
    for seed in range(3):
        check_placement(read_board(board), seed)


def check_placement(start, seed):
    events, size = iter(Run(start, "place", seed, limit=1)), start.size
    position, tiling = naive.position_of(start), start
    board = frozenset().union(*position)
    order = sorted(board, key=lambda square: (len(naive.around(square) & board), square))
    cursor = laps = 0
    while laps < 2 and not tiling.complete and start.duplicates == 0:
        free = [square for square in order[cursor:] if frozenset({square}) in position]
        if not free:
            cursor, laps = 0, laps + 1
            continue
        grown, piece = position, frozenset(free[:1])
        for event in islice(events, size - 1):
            after = naive.laid_over(grown, event.tiles)
            assert event.kind == "grow" and after in naive.growths(grown, piece)
            grown, piece = after, piece | {event.square}
        with_piece = tiling.with_tiles([Tile.of(piece, size)])
        regions = naive.pieces({square for tile in grown if len(tile) == 1 for square in tile})
        if with_piece.duplicates == 0 and all(len(region) % size == 0 for region in regions):
            assert next(events).kind == "place"
            position, tiling, cursor = grown, with_piece, 0
        else:
            assert next(events).kind == "remove"
            cursor = order.index(free[0]) + 1
    assert list(events) == []


def test_a_piece_grows_through_each_side_alike():
    before, found = after_events("4x5", "place", events=4)
    chances = Counter({before: 1})
    for _ in range(4):
        grown = Counter()
        for position, chance in chances.items():
            (piece,) = (tile for tile in position if (0, 0) in tile)
            grown.update({k: chance * p for k, p in naive.growths(position, piece).items()})
        chances = grown
    assert_distribution(found, chances)


def test_reform_dissolves_the_duplicated_tiles():
    run = Run(FORMED, "reform", 1)
    assert next(iter(run)).kind == "dissolve"
    assert run.tiling == read_board(FIGURES["first_formation"]["duplicates_dissolved"])


def test_a_patch_grows_from_a_duplicated_tile():
    before, found = after_events(FORMED, "reform:pick=patch:tiles=3")
    copies, chances = Counter(map(naive.shape, before)), Counter()
    duplicated = [tile for tile in before if copies[naive.shape(tile)] > 1]
    for tile in duplicated:
        for patch, chance in naive.patches(before, frozenset({tile}), 3).items():
            dissolved = before - patch | naive.loose(frozenset().union(*patch))
            chances[dissolved] += chance / len(duplicated)
    assert_distribution(found, chances)


def test_restart_dissolves_all_but_the_frozen():
    run = Run(FORMED, "restart", 1, freeze="1,1")
    next(iter(run))
    assert run.tiling.loose == 55
