import random
import shlex
from itertools import islice

import pytest

import pentomata
from automata.support.errors import InputError
from tests.reference import FIGURES
from tests.tilepack import naive

RUNS = [("6x10", "plan"), ("6x10", "backtrack"), ("6x6", "backtrack:pieces=F=5:gaps=yes")]


@pytest.mark.parametrize(("board", "strategy"), RUNS)
def test_the_same_run_however_it_is_cut_copied_or_batched(board, strategy):
    whole = pentomata.Run(board, strategy, 5).finish()
    assert whole.outcome in ("proper", "tiled")
    run = pentomata.Run(board, strategy, 5)
    while run.steps < 2:
        run.advance(1)
    snapshot, twin = run.snapshot(), run.copy()
    list(islice(run, 300))
    assert run.finish().result() == twin.finish().result() == whole.result()
    run.restore(snapshot)
    assert run.finish().result() == whole.result()


@pytest.mark.parametrize(("board", "strategy"), RUNS)
def test_batches_repeat_single_runs(cli, tmp_path, board, strategy):
    cli(
        "batch",
        board,
        "--strategy",
        strategy,
        "--runs",
        3,
        "--seed",
        5,
        "--jobs",
        1,
        "--out",
        tmp_path,
    )
    rows = (tmp_path / "runs.csv").read_text().splitlines()[1:]
    lines = [pentomata.Run(board, strategy, seed).finish().tiling.line() for seed in (5, 6, 7)]
    assert [row.split(",")[-1] for row in rows] == lines


def test_plan_takes_as_many_steps_as_a_shortest_plan():
    run = pentomata.Run(FIGURES["first_formation"]["tiling"], "plan", 1)
    assert [event.kind for event in run] == ["move"] * 8 and run.outcome == "proper"


def test_plan_starts_again_after_a_move_by_hand():
    run = pentomata.Run(FIGURES["first_formation"]["tiling"], "plan", 1)
    next(iter(run))
    run.transform(min(run.moves(), key=lambda move: move.gain))
    needed = len(pentomata.plan(run.tiling).moves)
    assert run.finish().outcome == "proper" and run.steps == 1 + needed


def test_plan_is_stuck_without_a_plan():
    assert pentomata.Run("6x10", "plan:nodes=1", 1).finish().outcome == "stuck"
    assert pentomata.Run("2x30", "plan", 1).finish().outcome == "stuck"


def test_backtrack_places_on_the_first_loose_square_and_takes_back_the_last():
    run = pentomata.Run("5x5", "backtrack:order=VU")
    tiling, stack, events = run.tiling, [], list(run)
    assert events[0].tiles[0].shape == "V" and {e.kind for e in events} == {"place", "remove"}
    for event in events:
        if event.kind == "place":
            assert event.tiles[0].squares[0] == min(naive.loose_squares(tiling))
            stack.append(event.tiles[0])
        else:
            assert tuple(tile.squares[0] for tile in event.tiles) == stack.pop().squares
        tiling = tiling.with_tiles(event.tiles)
    assert tiling == run.tiling and tiling.proper and run.steps == len(events)


def test_backtrack_that_keeps_going_visits_every_solution():
    assert pentomata.Run("5x5", "backtrack", keep_going=True).finish().proper_visits == 856


@pytest.mark.parametrize("seed", range(40))
def test_backtrack_ends_well_exactly_if_there_is_a_solution(seed):
    rng = random.Random(seed)
    board, gaps = naive.random_board(rng, 4, 5), rng.random() < 0.5
    pieces = "+".join(rng.sample(["X", "U=2", "T4=2", "L3=0-1", "S4", "W", "O4=any"], 3))
    pieces += "" if gaps else "+I2=0-2+I3=0-2+O1=0-1"
    strategy = f"backtrack:pieces={pieces}:gaps={gaps}"
    try:
        solutions = pentomata.count(board, pieces, gaps=gaps).solutions
    except InputError:
        with pytest.raises(InputError, match="the pieces cover"):
            pentomata.Run(board, strategy)
    else:
        assert (pentomata.Run(board, strategy).finish().outcome != "stuck") == (solutions > 0)


def test_backtrack_takes_the_piece_options_of_solve(cli):
    result = cli(
        "run", "8x8", "--strategy", "backtrack", "--pieces", "F=11", "--gaps", "--json"
    ).json()
    assert result["outcome"] == "tiled" and pentomata.read_board(result["tiling"]).shapes["F"] == 11
    replay = shlex.split(pentomata.Run("8x8", result["strategy"], result["seed"]).command())
    assert cli(*replay[1:], "--json").json() == result
    assert pentomata.Run("8x8", "backtrack:pieces=F=12:gaps=yes").finish().outcome == "stuck"
    assert "only with --strategy backtrack" in cli("run", "--gaps").refusal()
    assert "--size 6" in cli("run", "--strategy", "backtrack", "--pieces", "H1=10").refusal()


def test_backtrack_counts_its_own_pieces_after_a_change_by_hand():
    run = pentomata.Run("4x4", "backtrack:pieces=T4=4", size=4).finish()
    run.dissolve(run.tiling.tiles[:2])
    assert run.finish().outcome == "tiled" and run.shapes["T"] == 4


@pytest.mark.parametrize(
    ("board", "options", "pieces", "is_proper"),
    [
        ("20x3", "", 12, True),
        ("20x3", ":pieces=pentominoes", 12, True),
        ("10x9", ":one_sided=yes", 18, False),
        ("3x3", ":pieces=O1+dominoes+trominoes", 4, False),
        ("aaa/.../...", ":pieces=O1+dominoes+trominoes", 4, False),
    ],
)
def test_a_run_knows_its_kit_and_ends_with_it_in_place(board, options, pieces, is_proper):
    run = pentomata.Run(board, f"backtrack{options}")
    assert sum(piece.least for piece in run.kit.pieces) == pieces
    assert run.kit.asks_for_proper(run.board) == is_proper
    assert not run.kit.is_placed_on(run.tiling)
    assert run.kit.is_placed_on(run.finish().tiling)
