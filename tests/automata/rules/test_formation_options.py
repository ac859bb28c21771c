"""The options of formation, and a defection by hand."""

from itertools import islice
from statistics import fmean

import pytest
from hypothesis import given, settings, strategies as st

import pentomata
from automata.model.formation import expand_formations
from pentomata import InputError, Run
from tests import naive
from tests.automata.rules.test_rules import after_events, check_formation
from tests.boards import seeds, starts
from tests.chance import assert_distribution, assert_share

every_choice = pytest.mark.parametrize(
    "rule",
    [{"donor": "any"}, {"host": "any"}, {"host": "largest"}, {"donor": "any", "host": "largest"}],
    ids=str,
)


@every_choice
@settings(max_examples=15)
@given(starts(), seeds)
def test_formation_follows_its_options(rule, start, seed):
    check_formation(start, seed, **rule)


@every_choice
def test_choices_are_uniform(rule):
    formation = ":".join(map("=".join, rule.items()))
    before, found = after_events("aabbb/a.cdb/acccb/eef.g/eefff", "form", formation=formation)
    assert_distribution(found, naive.defections(before, frozenset().union(*before), 5, **rule))


def test_only_a_fragile_shape_breaks_and_as_often_as_asked():
    made, broken = dict.fromkeys("PLI", 0), dict.fromkeys("PLI", 0)
    for seed in range(25):
        events = list(Run("6x10", "form", seed, formation="fragile=PL:p=0.3"))
        for event, following in zip(events, [*events[1:], events[0]], strict=True):
            if event.kind == "defect" and (shape := event.tiles[-1].shape) in made:
                made[shape] += 1
                broken[shape] += following.kind == "dissolve" and len(following.tiles) == 5
    assert made["I"] and not broken["I"]
    for shape in "PL":
        assert_share(broken[shape], made[shape], 0.3)


def test_spelling_out_the_default_changes_nothing():
    plain = Run("6x10", seed=1).finish()
    for formation in "donor=smallest:host=smallest", "fragile=P:p=0":
        assert Run("6x10", seed=1, formation=formation).finish().tiling == plain.tiling


@pytest.mark.slow
@pytest.mark.parametrize(
    ("formation", "defections", "distinct", "share_of_p"),
    [
        ("", 352, 5.86, 0.418),
        ("donor=any", 1126, 5.83, 0.425),
        ("host=largest", 218, 5.70, 0.456),
        ("fragile=P:p=0.5", 435, 6.38, 0.316),
        ("fragile=P:p=0.9", 678, 7.01, 0.144),
    ],
)
def test_means_match_an_independent_program(formation, defections, distinct, share_of_p):
    """Both sides are means of 50,000 runs; the margins are four standard errors and rounding."""
    rows = pentomata.batch("6x10", "form", 50_000, 1, formation=formation, jobs=1)
    assert fmean(row["defections"] for row in rows) == pytest.approx(defections, rel=0.025)
    assert fmean(row["distinct"] for row in rows) == pytest.approx(distinct, abs=0.035)
    assert fmean(row["P"] for row in rows) / 12 == pytest.approx(share_of_p, abs=0.004)


def test_a_rule_that_cannot_finish_is_stuck():
    assert Run("4x4", "form", 1, size=2, formation="fragile=I:p=1").finish().outcome == "stuck"


@pytest.mark.parametrize(
    ("formation", "cause"),
    [
        ("colour=red", "its options are donor, host, fragile, p"),
        ("donor=largest", "must be smallest or any, not 'largest'"),
        ("host=big", "must be smallest, any or largest, not 'big'"),
        ("host", "key=value"),
        ("host=any:host=any", "given twice"),
        ("fragile=Q", "which are FILNPTUVWXYZ"),
        ("fragile=P:p=1.5", "from 0 to 1"),
        ("fragile=P:p=nan", "from 0 to 1"),
        ("p=0.5", "only with fragile"),
        ("host=any,largest", "only a batch"),
    ],
)
def test_bad_options_get_one_sentence(cli, formation, cause):
    assert cause in cli("run", "--formation", formation).refusal()


def test_sweeps_multiply():
    assert expand_formations("") == [""]
    assert expand_formations("fragile=P,XW:p=0.5\r") == ["fragile=P:p=0.5", "fragile=XW:p=0.5"]


def test_a_result_names_its_rule_and_its_command_replays_it(cli):
    run = Run("6x10", "form", 3, formation="host=largest").finish()
    assert run.result()["formation"] == "host=largest"
    assert cli(*run.command().split()[1:], "--json").json() == run.result()
    assert "formation host=largest" in cli(*run.command().split()[1:]).out
    by_hand = Run("6x10", seed=3, formation="host=largest")
    assert by_hand.form() and by_hand.tiling == run.tiling


@given(starts(), seeds)
def test_a_defection_by_hand_is_the_naive_one(start, seed):
    run = Run(start, seed=seed)
    for _ in range(12):
        position = naive.position_of(run.tiling)
        pairs = [(s, h) for h in position for t in position - {h} for s in t if naive.around(s) & h]
        if not pairs:
            return
        square, host = run.random.choice(sorted(pairs, key=lambda p: (p[0], sorted(p[1]))))
        expected = naive.defected(position, square, host)
        if bursts := len(host) == start.size:
            expected = expected - {host | {square}} | naive.loose(host | {square})
        with run.recording() as events:
            run.defect(square, run.tiling.tile_at(*min(host)))
        assert [event.kind for event in events] == ["defect"] + ["dissolve"] * bursts
        assert naive.position_of(run.tiling) == expected and run.shapes == run.tiling.shapes


@pytest.mark.parametrize(
    ("square", "host", "cause"),
    [
        ((0, 0), (0, 1), "another tile"),
        ((0, 0), (0, 4), "that it touches"),
        ((0, 0), (9, 9), "no square at"),
        ((-1, 0), (0, 0), "no square at"),
        ((0.5, 0), (0, 0), "no square at"),
        ((0, 0), (1, 0), "thaw it first"),
        ((1, 0), (0, 0), "thaw it first"),
    ],
)
def test_a_refused_defection_changes_nothing(square, host, cause):
    run = Run("aa.../IIIII", freeze="I")
    before = run.tiling
    with pytest.raises(InputError, match=cause):
        run.defect(square, host)
    assert run.tiling == before and run.changes == 0


class Greedy(pentomata.Strategy):
    forms_first = False

    def step(self, run):
        tiling = run.tiling
        donor = run.random.choice([tile for tile in tiling.tiles if not tile.shape])
        square = run.random.choice(donor.squares)
        hosts = [t for t in tiling.tiles if t != donor and naive.around(square) & set(t.squares)]
        if hosts:
            run.defect(square, run.random.choice(hosts))


@given(st.integers(0, 20))
def test_a_python_strategy_can_be_a_formation_rule(seed):
    events = list(islice(run := Run("2x3", Greedy, seed, size=2), 5000))
    assert run.outcome == "proper" and {e.kind for e in events} <= {"defect", "dissolve"}
