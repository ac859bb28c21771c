"""Pipes: both methods, the generator and the text format."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from edgematch.pipes.text import read_puzzle, write_puzzle
from pentomata import InputError, pipes
from tests.edgematch.naive import PIPES, count_pipes, pipes_meet
from tests.reference import REFERENCE

METHODS = "direct", "smart"
CLEAN = "╔▒▒▒\n▒▒▒▒\n▒╝▒▒\n▒═▒▒\n\n═║║║║╔╗╗╚╚╝╠╣\n"
SIDE_BY_SIDE = "╔╗╔╗  ╔▒▒▒\n║║║║  ▒▒▒▒\n╠╝╚╣  ▒╝▒▒\n╚══╝  ▒═▒▒\n"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("case", REFERENCE["pipes"]["puzzles"], ids=range(5))
def test_published_puzzles(cli, tmp_path, case, method):
    rows = zip(case["solved"].split("/"), case["puzzle"].split("/"), strict=True)
    (tmp_path / "p.txt").write_text("\n".join(map("   ".join, rows)), encoding="utf-8")
    result = cli(
        "pipes", "solve", tmp_path / "p.txt", "--method", method, "--count", "--json"
    ).json()
    grid = result["grid"]
    assert result["solutions"] == case["solutions"] and pipes_meet(grid.split("/"))
    assert Counter(grid) == Counter(case["solved"])
    assert all(clue in ("▒", mark) for clue, mark in zip(case["puzzle"], grid, strict=True))


@given(st.integers(2, 7), st.integers(2, 6), st.integers(10, 100), st.integers(0, 1000))
def test_the_methods_agree(rows, cols, clues, seed):
    puzzle = pipes.Puzzle.generate(f"{rows}x{cols}", clues, seed=seed)
    assert rows * cols - len(puzzle.loose) == rows * cols * clues // 100
    direct, smart = (puzzle.solve(method, count=True).solutions for method in METHODS)
    assert direct == smart >= 1 and pipes_meet(puzzle.grid) and not puzzle.loose


@given(st.integers(0, 1000), st.sampled_from(sorted(PIPES)), st.booleans())
def test_counts_agree_with_a_naive_search(seed, mark, is_spoilt):
    puzzle = pipes.Puzzle.generate("4x4", 15, seed=seed)
    grid, loose = puzzle.grid, mark + puzzle.loose[1:] if is_spoilt else puzzle.loose
    puzzle = pipes.Puzzle("\n".join([*grid, "", loose]))
    assert {puzzle.solve(method, count=True).solutions for method in METHODS} == {
        count_pipes(grid, loose)
    }


def test_smart_makes_fewer_placements():
    puzzle = pipes.Puzzle.generate("8x8", seed=1)
    direct, smart = (puzzle.solve(method, count=True).nodes for method in METHODS)
    assert direct > 3 * smart


@pytest.mark.parametrize(
    ("text", "reason"),
    [("╔╦\n╚▒\n\n╝", "row 1, column 2 leaves the grid"), ("╔╗\n╔▒\n\n╝", "row 1, column 1 meets")],
)
def test_clues_that_conflict(cli, tmp_path, text, reason):
    (tmp_path / "p.txt").write_text(text, encoding="utf-8")
    assert reason in cli("pipes", "solve", tmp_path / "p.txt").out
    assert pipes.Puzzle(text).solve() == (0, 0, True)


@pytest.mark.parametrize("seed", range(5))
def test_no_link_is_left_that_could_go(seed):
    grid = pipes.Puzzle.generate("7x9", 100, seed=seed).grid
    assert pipes_meet(grid)
    for lines, way in (grid, "r"), (zip(*grid, strict=True), "d"):
        for line in lines:
            for one, other in pairwise(line):
                assert way not in PIPES[one] or 2 in (len(PIPES[one]), len(PIPES[other]))


@pytest.mark.parametrize(("size", "seed"), [("6x6", 1), ("7x7", 2), ("9x9", 3), ("14x14", 4)])
def test_unique_adds_clues(size, seed):
    plain, unique = (pipes.Puzzle.generate(size, 10, unique=u, seed=seed) for u in (False, True))
    pairs = zip("".join(plain.grid), "".join(unique.grid), strict=True)
    assert all(clue in ("▒", mark) for clue, mark in pairs)
    assert 0 < len(unique.loose) < len(plain.loose)
    assert unique.solve(count=True).solutions == 1


def test_a_seed_names_a_puzzle():
    assert str(pipes.Puzzle.generate("4x4", seed=1)).split() == [
        "▒▒▒▒",
        "╚▒▒╣",
        "▒▒▒║",
        "▒▒▒╝",
        "════╔╔╔╗╚╝╝╦",
    ]


@pytest.mark.parametrize(
    "text",
    [
        SIDE_BY_SIDE,
        SIDE_BY_SIDE.replace("  ", " | "),
        "\n".join(" ".join(line) for line in SIDE_BY_SIDE.splitlines()),
        CLEAN.replace("▒", "."),
        CLEAN.translate(str.maketrans("═║╔╗╚╝╠╣", "─│┌┐└┘├┤")),
        "\n".join(",".join(line) for line in CLEAN.splitlines()),
        "Puzzle 1\n\n" + CLEAN.replace("\n\n", "\n\n\nLoose tiles:\n").replace("╗╗", "╗\n╗"),
        "\ufeff# easy\r\n" + CLEAN.replace("\n", " \r\n  "),
    ],
    ids=range(8),
)
def test_spellings(text):
    assert f"{pipes.Puzzle(text)}\n" == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("╠", ""),
            "Line 6 of the text starts 12 loose tiles, but there are 13 blanks",
        ),
        (CLEAN.replace("╠", "▒"), "Line 6 .* blank among the loose"),
        (CLEAN.replace("▒╝", "▒x"), "Line 3 .* 'x' in place 2"),
        (CLEAN.replace("▒╝", "╝"), "Line 3 .* 3 squares, but other rows have 4"),
        (CLEAN.replace("\n\n", "\n"), "Line 5 .* an empty line goes before the loose tiles"),
        (CLEAN.split("\n\n")[0], "Line 4 .* 13 blanks, but no loose tiles"),
        (SIDE_BY_SIDE.replace("▒╝", "▒╗"), "Line 3 .* clue ╗ in column 2, where .* has ╝"),
        (SIDE_BY_SIDE.replace("║║║║", "║▒║║"), "Line 2 .* blank in column 2 of the solved"),
        ("═\n" * 51, "2 to 50 rows"),
        ("\n\n", "no Pipes puzzle"),
    ],
    ids=range(10),
)
def test_bad_puzzles(text, message):
    with pytest.raises(InputError, match=message):
        pipes.Puzzle(text)


@given(
    st.sampled_from([CLEAN, SIDE_BY_SIDE]),
    st.integers(0, 45),
    st.integers(0, 45),
    st.text("".join(PIPES) + "▒. \n", max_size=4) | st.text(),
)
def test_any_text_gives_a_puzzle_or_an_error(text, at, cut, noise):
    with suppress(InputError):
        board = read_puzzle(text[:at] + noise + text[at + cut % 5 * (cut // 5) :], "f")
        assert read_puzzle(write_puzzle(board), "f") == board
        assert board.loose.total() == len(board.blanks)


def test_a_grid_that_powershell_5_garbled_is_refused_with_advice(cli, tmp_path):
    printed = cli("pipes", "generate", "7x7", "--seed", 1).out
    (tmp_path / "p.txt").write_text(printed.encode().decode("cp850"), encoding="utf-16")
    assert "save it with -o" in cli("pipes", "solve", tmp_path / "p.txt").refusal()
