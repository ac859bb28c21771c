"""Looking at batch folders from outside."""

import json


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


PLAIN = {"runs.csv", "shapes.csv", "distinct.csv"}
MEASURED = PLAIN | {
    f"{name}.csv"
    for name in ("cases", "measures", "moments", "series", "duplicates", "transitions", "heat")
}


def tables(folder, expected=PLAIN):
    found = contents(folder, "[!.]*.csv")
    assert set(found) == expected
    return found


def manifest(folder):
    return json.loads((folder / "manifest.json").read_text())


def rows_done(folder):
    return manifest(folder)["progress"]["rows"] if (folder / "manifest.json").exists() else 0


def with_defaults(words, **defaults):
    """A batch's arguments, and the options that they do not give themselves."""
    unsaid = ((f"--{name}", value) for name, value in defaults.items() if f"--{name}" not in words)
    return ["batch", *words, *(word for option in unsaid for word in option)]
