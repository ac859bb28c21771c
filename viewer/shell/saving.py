"""Asking for the name of a file."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from pathlib import Path

from automata.support.errors import InputError
from automata.support.files import check_writable
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.window import Window

Writer = Callable[[Path, Callable[[], object]], object]
"""Writes a file, now or later, and then calls its second argument."""


def ask_to_save(window: Window, stem: str, formats: Mapping[str, str], write: Writer) -> Dialog:
    """Offer an unused name, and a button for each suffix. Replacing a file takes a second yes."""

    def save(typed: str, *, replace: bool = False) -> None:
        path = Path(typed_path(typed))
        check_writable(path, *formats)
        if path.exists() and not replace:
            confirm = Action("Replace", partial(save, typed, replace=True), lit=True)
            choices = [confirm, Action("Choose another name", partial(window.ask, dialog))]
            window.ask(Dialog("Replace?", f"{path} exists already.", choices, columns=2))
        else:
            write(path, partial(window.notify, f"Saved {path.absolute()}"))

    def save_as(suffix: str) -> None:
        name, old_suffix = os.path.splitext(entry.text.strip())  # noqa: PTH122 (takes any text)
        save(name + ("" if old_suffix.lower() in formats else old_suffix) + suffix)

    names = (f"{stem}-{number}" for number in count(1))
    unused = next(name for name in names if not any(Path(name + end).exists() for end in formats))
    entry = Entry(unused + next(iter(formats)), save, "Save")
    choices = [Action(label, partial(save_as, suffix)) for suffix, label in formats.items()]
    words = f"Choose what to save under the name below, in {Path.cwd()}."
    dialog = Dialog("Save", words, choices, entry, columns=len(formats))
    window.ask(dialog)
    return dialog


def typed_path(text: str) -> str:
    """As a shell would take it, since paths are often pasted with their quotes."""
    text = text.strip().strip("\"'")
    if text in ("", "-") or "\0" in text:  # a dash would wait for standard input
        raise InputError("Type a name first.")
    return os.path.expanduser(text)  # noqa: PTH111 (a Path would tidy the slashes of a picture)
