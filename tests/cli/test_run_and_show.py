import csv
import io
import subprocess
import sys

import pytest

import pentomata
from tests.commands import press_ctrl_c, start, wait_until
from tests.reference import FIGURES

NEAR_MISS = FIGURES["near_miss"]["tiling"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run 7x7", "49 squares, which is not a multiple of 5"),
        ("run ..#...", "row 1, column 1 has 2 squares"),
        ("run 6x", "'6x' is not a board size"),
        ("run 0x5", "no squares"),
        ("run missing.txt", "no file 'missing.txt'"),
        ("run --strategy metropolos", "did you mean metropolis"),
        ("run --strategy luck", "no strategy 'luck'"),
        ("run --strategy metropolis:t=hot", "must be a number, not 'hot'"),
        ("run --strategy metropolis:t=nan", "must be a number"),
        ("run --strategy metropolis:t=-1", "0 or more"),
        ("run --strategy metropolis:t", "key=value"),
        ("run --strategy metropolis:t=1,2", "only a batch"),
        ("run --strategy uniform:t=1", "no option 't'"),
        ("run --strategy duplicates:keep=Q", "'Q' does not name shapes"),
        ("run --strategy reform:pick=all", "duplicates or patch"),
        ("run --strategy reform:tiles=2", "only with pick=patch"),
        ("run --strategy reform:tiles=0", "A patch must have"),
        ("run --strategy missing.py:Mine", "Cannot read missing.py"),
        ("run --strategy missing.py", "Name the class"),
        ("run --size 9", "from 2 to 8"),
        ("run --moves some", "any or exchange"),
        ("run --start late", "form or uniform"),
        ("run --limit -1", "The limit"),
        ("run --limit lots", "--limit"),
        ("run --seed -1", "A seed"),
        ("run --freeze 9,9", "no square at 9,9"),
        ("run --freeze 1,1", "is loose"),
        ("run --dissolve some", "not as 'some'"),
        ("run -o tiling.doc", ".txt or .svg or .png"),
        ("run -o missing/tiling.txt", "Cannot write"),
        ("run --log missing/log.csv", "Cannot write"),
        ("run --log a.txt -o a.txt", "cannot both"),
        ("run --colour", "--colour"),
        ("show", "Missing argument"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_gets_one_sentence(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in cli(*arguments.split()).refusal()
    assert list(tmp_path.iterdir()) == []


def test_a_drawn_seed_is_shown_and_replays(cli):
    first = cli("run", "--json").json()
    keys = "board strategy seed outcome steps defections distinct duplicates proper_visits tiling"
    assert list(first) == keys.split()
    assert cli("run", "--seed", first["seed"], "--json").json() == first


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_the_default_board_suits_the_size(cli, size):
    assert cli("run", "--size", size, "--seed", 1, "--json").json()["outcome"] == "proper"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("6x10 --limit 100", "A higher --limit"),
        ("30x30 --limit 2 --strategy local:sight=0", "A higher --limit may bring"),
        ("30x30 --limit 2 --strategy local:drift=0", "A higher --limit, or drift=1, may"),
        ("6x6 --limit 99 --strategy local --size 2", "or a shorter sight, may"),
        ("4x4 --size 2 --formation fragile=I:p=1", "Formation gave up"),
        ("aaaaabbbbb", "No step is possible"),
    ],
)
def test_the_board_is_not_blamed_without_proof(cli, arguments, advice):
    printed = cli("run", *arguments.split(), "--seed", 1).out
    assert advice in printed and "board" not in printed


def test_a_run_that_cannot_end_proper_is_warned_of_and_still_runs(cli):
    result = cli("run", "14x15", "--size", 6, "--limit", 100, "--seed", 1)
    assert result.status == 0 and "limit of 100 steps" in result.out
    assert "No tiling of this board is proper" in result.err and "--limit" not in result.out


@pytest.mark.parametrize(
    ("selector", "count"), [("all", 12), ("unique", 10), ("duplicates", 2), ("xw", 3), ("6,10", 1)]
)
def test_tiles_are_named_alike_for_freezing_and_dissolving(selector, count):
    assert len(pentomata.Run(NEAR_MISS, freeze=selector).tiling.frozen()) == count
    assert pentomata.Run(NEAR_MISS, dissolve=selector).tiling.loose == 5 * count


def test_a_saved_tiling_keeps_its_frozen_tiles(cli, tmp_path):
    cli("run", NEAR_MISS, "--freeze", "I", "--seed", 1, "-o", tmp_path / "t.txt")
    assert (
        pentomata.read_board(tmp_path / "t.txt")
        == pentomata.Run(NEAR_MISS, seed=1, freeze="I").finish().tiling
    )


def read_log(path):
    with path.open() as stream:
        return list(csv.DictReader(stream))


def test_the_log_has_a_row_for_each_formation_event_and_step(cli, tmp_path):
    flags = "--seed", 2, "--limit", 9000, "--keep-going"
    cli("run", *flags, "--log", tmp_path / "all.csv")
    cli("run", *flags, "--log", tmp_path / "thin.csv", "--log-every", 7)
    run = pentomata.Run(seed=2, limit=9000, keep_going=True)
    expected = [
        {
            "step": event.step,
            "event": event.kind,
            "distinct": event.distinct,
            "duplicates": event.duplicates,
        }
        | run.shapes
        for event in run
    ]
    rows = read_log(tmp_path / "all.csv")
    assert rows == [{key: str(value) for key, value in row.items()} for row in expected]
    assert read_log(tmp_path / "thin.csv") == rows[:-9000][6::7] + rows[-9000:][6::7] + rows[-1:]


@pytest.mark.parametrize(
    ("strategy", "endings"),
    [("restart", {"formed"}), ("wander", {"join", "undo"}), ("place", {"place", "remove"})],
)
def test_a_step_of_many_events_logs_how_it_ended(cli, tmp_path, strategy, endings):
    cli("run", "--strategy", strategy, "--seed", 1, "--limit", 5, "--log", tmp_path / "log.csv")
    steps = [
        row for row in read_log(tmp_path / "log.csv") if row["event"] not in ("defect", "dissolve")
    ]
    assert [row["step"] for row in steps] == list("12345")
    assert {row["event"] for row in steps} <= endings


def test_show(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(NEAR_MISS.encode())))
    facts = cli("show", "-", "--json").json()
    assert facts.pop("shapes") == dict.fromkeys("ILNPTUVWYZ", 1) | {"F": 0, "X": 2}
    assert pentomata.read_board(facts.pop("tiling")) == pentomata.read_board(NEAR_MISS)
    assert facts == {
        "squares": 60,
        "tiles": 12,
        "loose": 0,
        "distinct": 11,
        "duplicates": 1,
        "proper": False,
    }
    assert "X+P to F+P, duplicates -1" in cli("show", NEAR_MISS, "--pairs").out


def test_help_loads_nothing_heavy():
    code = "import sys, pentomata.cli as cli; cli.execute(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded and not {"numpy", "numba", "pygame", "matplotlib"} & set(loaded)


def test_ctrl_c_keeps_the_tiling_and_the_log(tmp_path):
    flags = "--limit 1000000000000 --keep-going -o t.txt --log log.csv --log-every 100"
    process = start("run", *flags.split(), cwd=tmp_path)
    wait_until(lambda: any(path.stat().st_size > 10_000 for path in tmp_path.glob(".log*.csv")))
    press_ctrl_c(process)
    assert process.communicate()[1].endswith("Interrupted.\n") and process.returncode == 130
    assert pentomata.read_board(tmp_path / "t.txt").complete
    assert read_log(tmp_path / "log.csv")[-1]["Z"].isdigit()
