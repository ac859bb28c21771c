import io
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from automata.support.errors import FileInUse, InputError
from automata.support.files import (
    check_writable,
    read_standard_input,
    read_text,
    replacing,
    write_text,
)


def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    write_text(tmp_path / "kept.txt", "good")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "kept.txt") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


def test_a_save_into_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(InputError, match=r"Cannot write .*no such file or directory"):
        write_text(tmp_path / "missing" / "a.txt", "")


@pytest.mark.parametrize(("refusals", "saved"), [(5, "new"), (1000, "old")])
def test_a_file_that_is_held_open_is_tried_again(tmp_path, monkeypatch, refusals, saved):
    write_text(tmp_path / "held.csv", "old")
    pauses, replace = [], Path.replace

    def replace_as_windows_does(scratch, target):
        if len(pauses) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(scratch, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    monkeypatch.setattr(time, "sleep", pauses.append)
    with pytest.raises(FileInUse, match="another program") if saved == "old" else nullcontext():
        write_text(tmp_path / "held.csv", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == [saved]


def test_standard_input_may_be_text_alone_or_missing(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("..\r\n"))
    assert read_standard_input() == "..\n"
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(InputError, match="closed"):
        read_standard_input()


@pytest.mark.parametrize("use", [check_writable, read_text, lambda path: write_text(path, "")])
@pytest.mark.parametrize("path", [None, 5, "a\0b", b"a.txt"])
def test_what_is_no_name_of_a_file_is_refused(use, path):
    with pytest.raises(InputError, match="not the name of a file"):
        use(path)
