import pytest

from automata.support.errors import InputError
from automata.support.files import replacing, write_text


def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    write_text(tmp_path / "kept.txt", "good")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "kept.txt") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


def test_a_save_into_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"Cannot write .*no such file or directory"):
        write_text(tmp_path / "missing" / "a.txt", "")
