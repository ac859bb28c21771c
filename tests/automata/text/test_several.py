"""Several pictures in one file, and one picture with stray empty rows."""

import json

import pytest

from pentomata import InputError, read_board, solve

ONE = "UUULLLLPPP\nUXULWNNPPI\nXXXWWZNNNI\nTXWWFZZZVI\nTTTYFFFZVI\nTYYYYFVVVI\n"
OTHER = "IVVVFYYYYT\nIVZFFFYTTT\nIVZZZFWWXT\nINNNZWWXXX\nIPPNNWLUXU\nPPPLLLLUUU\n"
HALVES = "UUXTTT\nUXXXTN\nUUXPTN\nZZPPNN\nYZPPNI\nYZZWWI\nYYWWLI\nYFWVLI\nFFFVLI\nFVVVLL\n"


def grid(picture):
    return [list(row) for row in picture.split()]


def plane(picture):
    squares = (
        f'<square row="{row}" col="{col}" pentomino="{mark}"/>'
        for row, marks in enumerate(grid(picture))
        for col, mark in enumerate(marks)
    )
    return f"<plane>{''.join(squares)}</plane>"


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{OTHER}",
        f"{ONE}-----\n{OTHER}",
        f"Solution 1:\n{ONE}Solution 2:\n{OTHER}",
        f"Solution 1\n\n{ONE}\nSolution 2\n\n{OTHER}\nDone in 3 seconds.\n",
        f"SOLUTION 1\n{ONE}SOLUTION 2\n{OTHER}",
        f"--- 1 ---\n{ONE}--- 2 ---\n{OTHER}",
        f"{ONE}**********\n{OTHER}",
        "".join(f"+--+\n|{'|/|'.join(each.split())}|\n+--+\n" for each in (ONE, OTHER)).replace(
            "/", "\n"
        ),
        "".join(json.dumps({"tiling": "/".join(each.split())}) + "\n" for each in (ONE, OTHER)),
        f"1\n{ONE}\n2\n{OTHER}",
        f"{ONE[:22]}\n{ONE[22:]}\n{OTHER}",
        f"{ONE}\n{OTHER}".replace("", " ").replace("\n ", "\n"),
        f"{'/'.join(ONE.split())}\n{'/'.join(OTHER.split())}\n",
        f"{' '.join(ONE.split())}\n{' '.join(OTHER.split())}\n",
        json.dumps([grid(ONE), grid(OTHER)]),
        f"<planes>{plane(ONE)}{plane(OTHER)}</planes>",
    ],
    ids=range(16),
)
def test_the_first_is_read_and_another_can_be_picked(cli, tmp_path, text):
    path = tmp_path / "two.txt"
    path.write_text(text)
    first = cli("show", path, "--json")
    assert first.json()["tiling"] == read_board(ONE).line() and "2 pictures" in first.err
    assert read_board(f"{path}#1") == read_board(ONE)
    assert read_board(tmp_path / "two.txt#2") == read_board(OTHER)
    for missing in 0, 3:
        with pytest.raises(InputError, match=f"2 pictures, so it has no #{missing}"):
            read_board(f"{path}#{missing}")


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.parametrize(
    ("board", "pieces"), [("3x20", "pentominoes"), ("3x5", "pentominoes=0-1"), ("1x5", "I2,I3")]
)
def test_every_solution_that_solve_lists_reads_back(cli, tmp_path, board, pieces, flags):
    path = tmp_path / "all.txt"
    path.write_text(cli("solve", board, "--pieces", pieces, "--all", *flags).out)
    for number, solution in enumerate(solve(board, pieces), 1):
        assert read_board(f"{path}#{number}") == read_board(solution.line())
    assert f"holds {number} pictures" in cli("show", path).err


@pytest.mark.parametrize("picture", [ONE, HALVES, ONE.replace("W", "."), "......\n" * 4])
def test_a_stray_empty_row_parts_no_picture(picture):
    rows = picture.split()
    for place in range(1, len(rows)):
        assert read_board("\n".join([*rows[:place], "", *rows[place:]])) == read_board(picture)


def test_a_part_of_what_was_taken_for_one_picture_can_be_picked(cli, tmp_path):
    (tmp_path / "boards.txt").write_text(".....\n.....\n\n.....\n.....\n.....\n")
    assert "read as one picture" in cli("show", tmp_path / "boards.txt").err
    assert read_board(tmp_path / "boards.txt#2") == read_board("3x5")


def test_each_picture_has_its_own_frozen_tiles(tmp_path):
    (tmp_path / "two.txt").write_text(f"{ONE}\nfrozen: 1,1\n\n{OTHER}")
    assert [len(read_board(tmp_path / f"two.txt#{n}").frozen()) for n in (1, 2)] == [1, 0]


def test_a_file_with_such_a_name_wins(tmp_path):
    (tmp_path / "a").write_text(f"{ONE}\n{OTHER}")
    (tmp_path / "a#2").write_text(ONE)
    assert read_board(tmp_path / "a#2") == read_board(ONE)


def test_other_blocks_between_many_pictures_are_not_counted(tmp_path):
    path = tmp_path / "log.txt"
    path.write_text("".join(f"0,0 0,1 I\n1,0 1,1 I\n\n{each}\n" for each in [ONE] * 19 + [OTHER]))
    assert read_board(f"{path}#20") == read_board(OTHER)
