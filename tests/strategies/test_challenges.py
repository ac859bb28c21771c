import json
from pathlib import Path

import pytest

import pentomata
from automata.support.errors import InputError
from automata.text.reading import read_board
from strategies.games.challenges import GRADES, PARS, ChallengeName, make_challenge
from tilepack.puzzle.pieces import parse_kit

PINNED = json.loads((Path(__file__).parent.parent / "data" / "challenges.json").read_text())


def test_a_name_is_read_as_it_is_written():
    assert str(ChallengeName.parse(" Untangle:hard:17 ")) == "untangle:hard:17"
    assert ChallengeName.parse("finish")[:2] == ("finish", "easy")


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("", "finish, untangle or small"),
        ("finish:", "easy, medium or hard"),
        ("small:7", "3, 4, 5 or 6"),
        ("finish:easy:-1", "whole number"),
        ("finish:easy:1:2", "whole number"),
        ("finish:easy:" + "9" * 19, "whole number"),
        ("finish:easy:" + "9" * 5000, "whole number"),
    ],
)
def test_a_bad_name_is_refused_with_the_choices(text, choices):
    with pytest.raises(InputError, match=choices):
        ChallengeName.parse(text)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["finish", "untangle"])
@pytest.mark.parametrize("grade", GRADES)
def test_a_name_keeps_its_position(kind, grade):
    name = ChallengeName(kind, grade, 17)
    assert make_challenge(name).start.line() == PINNED[str(name)]


@pytest.mark.slow
@pytest.mark.parametrize(("grade", "pieces"), PARS["finish"].items())
def test_a_position_to_finish_has_exactly_one_solution(grade, pieces):
    for seed in range(10):
        start = make_challenge(ChallengeName("finish", grade, seed)).start
        assert (start.loose, len(start.frozen())) == (5 * pieces, 12 - pieces)
        assert pentomata.count(start).solutions == 1


@pytest.mark.slow
@pytest.mark.parametrize("grade", GRADES[:2])
def test_par_is_the_depth_at_which_a_plain_search_first_finds_a_solution(grade):
    challenge = make_challenge(ChallengeName("untangle", grade, 3))
    reached, depth = {challenge.start}, 0
    while not any(tiling.proper for tiling in reached):
        depth += 1
        # A move mends at most two duplicates, so others cannot be solved within par.
        later = (
            tiling.with_tiles(move.after)
            for tiling in reached
            for move in pentomata.Run(tiling, "form", 0).moves()
            if tiling.duplicates - move.gain <= 2 * (challenge.par - depth)
        )
        reached = set(later)
        assert reached
    assert depth == challenge.par


@pytest.mark.parametrize("pieces", [3, 4, 5, 6])
def test_a_small_game_is_an_empty_board_that_so_many_pieces_fill(pieces):
    game = make_challenge(ChallengeName.parse(f"small:{pieces}:17"))
    assert game.start.loose == game.start.squares == 5 * pieces
    assert len(game.kit.pieces) == game.par == pieces and game.kit.is_placed_on(game.solution)
    assert game.solution.line() == PINNED[str(game.name)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "pieces", "one_sided"),
    [("3x20", None, False), ("9x10", None, True), ("9x9", "pentominoes,tetrominoes,O1", False)],
)
def test_a_gap_on_ones_own_board_has_one_solution_with_ones_own_kit(board, pieces, one_sided):
    kit = parse_kit(pieces, one_sided)
    game = make_challenge(ChallengeName("finish", "easy", 1), None, read_board(board), kit)
    assert game.is_unique and game.kit.is_placed_on(game.solution)
    assert len(set(game.solution.tiles) - set(game.start.tiles)) == game.par == 4
    assert pentomata.count(game.start, pieces, one_sided=one_sided).solutions == 1


@pytest.mark.slow
def test_a_tangle_among_many_tiles_leaves_twelve_thawed():
    game = make_challenge(ChallengeName("untangle", "easy", 1), board=read_board("10x12"))
    assert len(game.start.frozen()) == 12 and len(pentomata.plan(game.start).moves) == 2


@pytest.mark.parametrize(
    ("name", "board", "pieces", "reason"),
    [
        ("untangle", "5x8", "tetrominoes=2", "whole set of one size"),
        ("finish", "2x30", None, "no solution"),
        ("finish", "7x7", None, "49 squares"),
        ("small:6", "3x5", "P,U,V", "only 3 pieces"),
        ("finish", "12x15 wrap: torus", None, "flat board"),
    ],
)
def test_a_board_or_a_kit_that_makes_no_game_is_refused(name, board, pieces, reason):
    with pytest.raises(InputError, match=reason):
        make_challenge(ChallengeName.parse(name), None, read_board(board), parse_kit(pieces))
