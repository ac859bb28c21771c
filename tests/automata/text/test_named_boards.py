import pytest

from automata.tables.limits import SIZES
from automata.text.named_boards import NAMED_BOARDS, name_of_line, strategy_for
from automata.text.reading import tiling_of_line
from pentomata import InputError, count, read_board

SHAPES = {5: 12, 6: 35, 7: 108, 8: 369}


@pytest.mark.parametrize("name", [name for name, b in NAMED_BOARDS.items() if b.size in SIZES])
def test_a_board_has_room_for_each_shape_of_its_size(name):
    board = read_board(name)
    assert board.loose == board.squares == board.size * SHAPES[board.size]
    assert name_of_line(board.line(), board.size) == name
    assert tiling_of_line(name, board.size) == board


@pytest.mark.parametrize(
    ("name", "solutions"),
    [("8x8-centre", 65), ("8x8-corners", 2170), ("8x8-holes", 188), ("7x9-slot", 150)],
)
def test_the_classic_boards_have_their_known_solutions(name, solutions):
    assert count(name).unique == solutions


def test_a_given_size_wins():
    assert (read_board("Hexominoes").size, read_board("hexominoes", 3).size) == (6, 3)


def test_a_file_wins_over_a_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hexominoes").mkdir()
    (tmp_path / "heptominoes").write_text(".....\n")
    assert (read_board("hexominoes").squares, strategy_for("hexominoes")) == (210, "balance")
    assert (read_board("heptominoes").squares, strategy_for("heptominoes")) == (5, None)


def test_only_the_large_sets_bring_a_strategy():
    assert strategy_for(None, 8) == "balance"
    assert strategy_for(None) is strategy_for("8x8-centre") is strategy_for("6x10") is None


def test_a_misspelt_name_is_answered_with_the_right_one():
    with pytest.raises(InputError, match="such as octominoes"):
        read_board("octominos")
