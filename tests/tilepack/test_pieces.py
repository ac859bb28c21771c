import pytest
from hypothesis import given, strategies as st

import pentomata
from automata.support.errors import InputError
from tests.reference import DATA
from tilepack.puzzle.pieces import parse_kit, piece_files

CARD, KIT = DATA / "puzzles" / "card.txt", str(DATA / "puzzles" / "kit.txt")


def test_pieces_larger_than_any_tile(tmp_path):
    path = tmp_path / "a=b,c+d.txt"
    path.write_text("####\n####\n####\n#...\n")
    assert pentomata.count("4x6", f"{path}=0-2", gaps=True).solutions > 1
    found = next(pentomata.solve("4x4", f"{path}", gaps=True))
    assert found.line() == "AAAA/AAAA/AAAA/A..."
    with pytest.raises(InputError, match="cannot hold"):
        _ = found.tiling


@pytest.mark.parametrize(
    ("board", "pieces", "message"),
    [
        ("8x8", None, "64 squares.* 60"),
        ("5x5", "pentominoes", "25 squares.* 60"),
        ("3x3", "I2=any", "9 squares.*not a multiple of 2.* 8"),
        ("6x10", "Q", "'Q' is neither a file nor a piece"),
        ("6x10", "F=3-1", "count of F"),
        ("6x10", "F,", "neither a file nor a piece"),
    ],
)
def test_refusals_name_the_cause(board, pieces, message):
    with pytest.raises(InputError, match=message):
        pentomata.solve(board, pieces)


@pytest.mark.parametrize("search", [pentomata.count, pentomata.best])
def test_exact_search_refuses_what_is_past_its_limits(search):
    with pytest.raises(InputError, match="limit of 10,000"):
        search("101x100", "I2=any")
    with pytest.raises(InputError, match="over 4,000 ways"):
        search("9x9", "nonominoes=0-1")


@given(st.text(max_size=20) | st.text("FILO14=-,+any 0", max_size=12))
def test_any_list_gives_pieces_or_an_error(text):
    try:
        assert parse_kit(text).largest >= 1
    except InputError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize("pieces", [KIT, "L4,P,L,Y,N,L3,V,W,U,I4,O4,X"])
@pytest.mark.parametrize("gaps", [False, True])
def test_placed_tiles_leave_any_list_if_that_makes_the_areas_agree(pieces, gaps):
    assert pentomata.count(CARD, pieces, gaps=gaps).solutions == 2


def test_placed_tiles_stay_in_a_list_that_fits_as_it_is():
    assert next(pentomata.solve("aa../aa..", "O4")).pieces == (((0, 2), (0, 3), (1, 2), (1, 3)),)
    assert len(next(pentomata.solve("aa.../aa...", "O4", gaps=True)).pieces) == 1
    assert len(next(pentomata.solve("aa../aa..", "O4=2")).pieces) == 1


def test_pieces_that_do_not_add_up_are_shown():
    with pytest.raises(InputError, match=r"kit.txt holds 12 pieces: aaa/a\.\., bbb/bb\., "):
        pentomata.solve("6x10", KIT)
    with pytest.raises(InputError, match="without those that are on the board they cover 28"):
        pentomata.solve(CARD, f"{KIT},O1")


@pytest.mark.parametrize(
    ("board", "pieces", "meant"),
    [("4x4", "T=4", "T4=4"), ("2x3", "l=2", "L3=2"), ("3x4", "L=2,O4", "L4=2,O4")],
)
def test_a_letter_that_was_meant_for_a_smaller_piece(board, pieces, meant):
    with pytest.raises(InputError, match=f"the areas agree with {meant}\\.$"):
        pentomata.solve(board, pieces)


def test_names_of_pieces_and_sets():
    board = pentomata.read_board("6x10")
    assert pentomata.count("2x3", "V3=2").solutions == 2
    for text, size, shapes in [
        ("heptominoes", 7, 108),
        ("Octominoes", 8, 369),
        ("g1,G108", 7, 2),
        ("K369", 8, 1),
    ]:
        assert [each.size for each in parse_kit(text).left_for(board)] == [size] * shapes
    with pytest.raises(InputError, match="neither a file nor a piece"):
        parse_kit("G109")


@pytest.mark.parametrize("name", ["heptominoes", "K2", "V3"])
def test_a_file_may_have_the_name_of_a_large_piece(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text("##\n")
    assert parse_kit(name).largest == 2


@pytest.mark.parametrize("name", ["square.txt", "a,b+c.txt", "x=1.txt"])
@pytest.mark.parametrize("text", ["{}=2,I4", "I4,{}=2", "{}=2+I4", "{0},I4,{0}", "{0}=1, {0}=1,I4"])
def test_a_file_may_stand_anywhere_in_a_list(name, text, tmp_path):
    (tmp_path / name).write_text("##\n##\n")
    assert pentomata.count("4x3", text.format(tmp_path / name)).solutions == 2


def test_files_can_travel_as_text(tmp_path):
    path = tmp_path / "my,kit.txt"
    path.write_text("###\n")
    files = piece_files(f"{path}=2")
    path.unlink()
    assert files == {str(path): "###\n"} and piece_files("F,pentominoes") == {}
    assert parse_kit(f"{path}=2", files=files).largest == 3
