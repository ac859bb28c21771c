import pytest
from hypothesis import given, strategies as st

from automata.support.errors import InputError
from automata.tables.shapes import shape_name
from tests.reference import DATA
from tilepack.puzzle.drawings import describe_kit, read_kit

L_AND_SQUARE = [((0, 0), (0, 1), (1, 0), (1, 1)), ((0, 0), (1, 0), (1, 1), (1, 2))]


def sample(name):
    return read_kit(str(DATA / "layouts" / name))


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
        "11:\n##\n##\nAA:\n#\n###\n",
        "11\n##\n##\n\nL\n#\n###\n",
        "1)\nxx\nxx\n2)\nx\nxxx\n",
        "1    2\n##   #\n##   ###\n",
        "11: ##\n    ##\n12: #\n    ###\n",
        "O\nOO\nOO\n\nL\n.L\n.LLL\n",
        "21.\naa\naa\n\n22.\nb\nbbb\n",
        "0:\n##\n##\n\n1:\n#..\n###\n\n4x4: 0 2\n",
        "11\n11\n\n2\n222\n",
        "1\n11\n11\n\n2\n100\n111\n",
        "# O\n##\n##\n\n# L\n#..\n###\n",
        "[O]\nOO\nOO\n\n[L]\nL..\nLLL\n",
        "O\nXX0\nXX0\n\nL\nX00\nXXX\n",
        "Name: O\n OO\n OO\n\nName: L\n L\n LLL\n",
        "O: ##  L: #\n   ##     ###\n",
        "Piece 1: ##\n         ##\nPiece 2: #\n         ###\n",
        "O: 11\n   11\n\nL: 100\n   111\n",
        "Kit\nO\n**\n**\n\nL\n*\n***\n",
        "0,0,0,0,0,0,0,0\n0,1,1,0,2,0,0,0\n0,1,1,0,2,2,2,0\n",
        "aab00\naabbb\n",
        "O4\nOO\nOO\n\nL4\nL\nLLL\n",
        "A\nBB\nBB\n\nC\nD\nDDD\n",
        "##·#··\n##·###\n",
        "110\n110\n\n200\n222\n",
        "##-\n##-\n\n#--\n###\n",
        "[[[1, 1], [1, 1]], [[1, 0, 0], [1, 1, 1]]]",
        "+----+-----+\n| ## | #   |\n| ## | ### |\n+----+-----+\n",
        "+----+\n| ## |\n| ## |\n+----+\n|#   |\n|### |\n+----+\n",
        "+---+---+---+---+---+\n| a | a | b |   |   |\n+---+---+---+---+---+\n"
        "| a | a | b | b | b |\n+---+---+---+---+---+\n",
    ],
)
def test_drawn_pieces_however_they_are_saved(tmp_path, text):
    (tmp_path / "pieces.txt").write_bytes(text.encode("utf-16"))
    assert sorted(piece.squares for piece in read_kit(str(tmp_path / "pieces.txt"))) == L_AND_SQUARE


@pytest.mark.parametrize(
    ("board", "name", "solutions"),
    [("3x3", "lone-letter.txt", 8), ("3x4", "labelled-pieces.txt", 24)],
)
def test_no_line_that_could_be_pieces_is_lost(cli, board, name, solutions):
    result = cli("solve", board, "--pieces", DATA / "layouts" / name, "--count", "--json")
    assert result.json()["solutions"] == solutions


def test_a_kit_keeps_the_letters_that_name_one_shape():
    assert "".join(piece.mark for piece in sample("kit.txt")) == "abcdefghijkm"
    assert [piece.mark for piece in read_kit("f", "aa.a.bb.bb.**\n...aa\n")] == [
        "",
        "",
        "b",
        "b",
        "",
    ]


def test_framed_pieces():
    named = [(piece.mark, shape_name(piece.squares)) for piece in sample("framed-pieces.txt")]
    assert named == [(name, name) for name in "FILNPTUVWXYZ"]


def test_a_heading_is_no_piece():
    assert describe_kit("f", sample("heading-11.txt")) == "f holds 2 pieces: ###/#.., ###/#.."


def test_a_piece_that_hangs_by_a_corner_is_not_split_in_silence(cli):
    result = cli("solve", "1x3", "--pieces", DATA / "layouts" / "diagonal.txt")
    assert result.status == 0 and "'a' touch only at a corner" in result.err


@given(st.text() | st.text("#.xA01 ,;:|+\n\t-/<[]", max_size=60))
def test_any_text_gives_pieces_or_an_error(text):
    try:
        assert all(piece.squares for piece in read_kit("f", text))
    except InputError as error:
        assert str(error).endswith(".")


def test_words_among_the_pieces_are_not_read_in_silence(cli, tmp_path):
    (tmp_path / "kit.txt").write_text("aaaa\naaaa Hut\naaaa\n")
    result = cli("solve", "2x7", "--pieces", tmp_path / "kit.txt")
    assert "'H', 'u', 't' as pieces of one square" in result.err


@pytest.mark.parametrize(
    "text", ["L = ###\n    #\n", "L ###\n  #\n\nT ###\n   #\n", "### L\n#\n", "###/#..\n###/.#.\n"]
)
def test_names_are_not_read_in_place_of_the_drawing(text):
    with pytest.raises(InputError, match="could be the pieces"):
        read_kit("f", text)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("###\n#\nL\n\n###\n #\nT\n", "###/#.. ###/.#."),
        ("# A\nA A\n\n# B\nB\n\n# C\nC C C\n", "AA B CCC"),
    ],
)
def test_names_take_no_square_and_add_none(text, pieces):
    assert " ".join(map(str, read_kit("f", text))) == pieces


def test_a_count_beside_a_drawing_is_refused():
    with pytest.raises(InputError, match="draw each copy"):
        read_kit("f", "## x2\n#\n")
