import json
from pathlib import Path

import pytest

import pentomata
from automata.support.errors import InputError
from strategies.challenges import GRADES, KINDS, PARS, ChallengeName, make_challenge

PINNED = json.loads((Path(__file__).parent.parent / "data" / "challenges.json").read_text())


def test_a_name_is_read_as_it_is_written():
    assert str(ChallengeName.parse(" Untangle:hard:17 ")) == "untangle:hard:17"
    assert ChallengeName.parse("finish")[:2] == ("finish", "easy")


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("", "finish or untangle"),
        ("finish:", "easy, medium or hard"),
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
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("grade", GRADES)
def test_a_name_keeps_its_position(kind, grade):
    name = ChallengeName(kind, grade, 17)
    assert make_challenge(name).start.line() == PINNED[str(name)]


@pytest.mark.slow
@pytest.mark.parametrize(("grade", "pieces"), list(zip(GRADES, PARS["finish"], strict=True)))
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
