"""The search for high scores."""

import json
import signal
import subprocess
import time

import pytest

from pentomata import InputError, edges
from tests.commands import PENTOMATA, on_unix
from tests.edgematch import naive


def generated(size, seed=1):
    puzzle = edges.Puzzle.generate(size, seed=seed)
    puzzle.reset()
    return puzzle, list(puzzle.pieces.values())


def test_an_easy_puzzle_is_solved_outright():
    puzzle, pieces = generated("5x5")
    assert puzzle.best(seed=1).matches == 40
    assert naive.score_full_board(pieces, str(puzzle)) == (40, 0)


def test_the_number_of_jobs_changes_nothing():
    results = []
    for jobs in (1, 2):
        puzzle, pieces = generated("10x10")
        matches, nodes = puzzle.best(173, jobs=jobs, seed=1)
        assert naive.score_full_board(pieces, str(puzzle))[0] == matches >= 173
        results.append((str(puzzle), nodes))
    assert results[0] == results[1]


@pytest.mark.parametrize("seed", range(4))
def test_a_small_puzzle_without_a_solution_ends_with_its_true_best(seed):
    _, pieces = generated("3x4", seed)
    inner = [index for index, piece in enumerate(pieces) if 0 not in piece]
    pieces[inner[0]] = (3, 3, 40, 4)
    pieces[inner[1]] = pieces[inner[1]][::-1]
    path = naive.rowscan(3, 4)
    fewest = next(n for n in range(8) if naive.search(pieces, 3, 4, path, slips=[1] * n)[0])
    assert edges.Puzzle(pieces).best(17, seed=seed).matches == 17 - fewest < 17


def test_no_frame_no_board(cli, tmp_path):
    (tmp_path / "p.txt").write_text("2 2\n" + "0 0 1 2\n" * 4)
    result = cli("edges", "best", tmp_path / "p.txt", "-o", tmp_path / "b.et2", "--json").json()
    assert (result["matches"], result["board"], result["complete"]) == (None, None, True)
    assert not (tmp_path / "b.et2").exists()


def test_placed_pieces_stay_and_their_mismatches_count():
    puzzle = edges.Puzzle.generate("5x5", seed=1)
    piece, rotation = puzzle["B2"]
    puzzle["B2"] = piece, (rotation + 1) % 4
    expected, before = puzzle.score().matches, naive.parse_et2(str(puzzle))
    assert puzzle.best() == (expected, 0)
    for square in puzzle.squares[15:]:
        puzzle[square] = None
    assert puzzle.best(seed=1).matches == expected < 40
    assert list(naive.parse_et2(str(puzzle)).items())[:15] == list(before.items())[:15]


def test_refusals():
    puzzle, pieces = generated("4x4")
    with pytest.raises(InputError, match="from 0 to 24, not 25"):
        puzzle.best(25)
    puzzle["B2"] = next(n for n, piece in enumerate(pieces, 1) if 0 in piece), 0
    with pytest.raises(InputError, match="piece on B2"):
        puzzle.best()


@on_unix("signal for Ctrl-C")
def test_ctrl_c_leaves_the_best_board_saved(tmp_path):
    puzzle, pieces = generated("12x12")
    puzzle.save_pieces(tmp_path / "p.txt")
    saved = tmp_path / "best.et2"
    command = [*PENTOMATA, "edges", "best", "p.txt", "-o", saved, "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        while not saved.exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    assert process.returncode == 130 and saved.read_text() == result["board"]
    assert naive.score_full_board(pieces, saved.read_text())[0] == result["matches"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["best.et2", "p.txt"]


def test_a_seed_names_a_search():
    puzzle, _ = generated("9x9")
    assert puzzle.best(135, seed=1) == (135, 1522636)
    puzzle, _ = generated("6x6")
    assert puzzle.solve(seed=1) == (1, 30612, True)
