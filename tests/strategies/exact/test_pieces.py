import pytest
from hypothesis import given, strategies as st

import pentomata
from automata.support.errors import InputError
from strategies.exact.drawings import read_drawn_pieces
from strategies.exact.pieces import PieceList

L_AND_SQUARE = [((0, 0), (0, 1), (1, 0), (1, 1)), ((0, 0), (1, 0), (1, 1), (1, 2))]


@pytest.mark.parametrize(
    "text",
    [
        "##\n##\n\n#\n###\n",
        "##  #\n##  ###\n",
        "My pieces\n\nAAB..\nAABBB\n",
        "Square:\r\n**\r\n**\r\n\r\nHook:\r\n*\r\n***\r\n",
        "1,1,0\n1,1,0\n,,\n1,0,0\n1,1,1\n",
        "xx\nxx\n---\nx..\nxxx\n",
        "# #\n# #\n\n# . .\n# # #\n",
    ],
)
def test_drawn_pieces_however_they_are_saved(tmp_path, text):
    (tmp_path / "pieces.txt").write_bytes(text.encode("utf-16"))
    assert sorted(read_drawn_pieces(str(tmp_path / "pieces.txt"))) == L_AND_SQUARE


def test_pieces_larger_than_any_tile(tmp_path):
    path = tmp_path / "a=b,c+d.txt"
    path.write_text("####\n####\n#...\n")
    assert pentomata.count("3x6", f"{path}=0-2", gaps=True).solutions > 1
    found = next(pentomata.solve("3x4", f"{path}", gaps=True))
    assert found.line() == "AAAA/AAAA/A..."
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
        ("101x100", "I2=any", "limit of 10,000"),
    ],
)
def test_refusals_name_the_cause(board, pieces, message):
    with pytest.raises(InputError, match=message):
        pentomata.solve(board, pieces)


@given(st.text(max_size=20) | st.text("FILO14=-,+any 0", max_size=12))
def test_any_list_gives_pieces_or_an_error(text):
    try:
        assert PieceList(text, False, False).largest >= 1
    except InputError as error:
        assert str(error).endswith(".")


@given(data=st.binary(max_size=60) | st.text("#.xA01 ,;|\n\t-/<", max_size=60).map(str.encode))
def test_any_file_gives_pieces_or_an_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_bytes(data)
    try:
        assert all(read_drawn_pieces(str(path)))
    except InputError as error:
        assert str(error).endswith(".")
