"""Looking at batch folders from outside."""

import json


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def tables(folder):
    found = contents(folder, "[!.]*.csv")
    assert set(found) == {"runs.csv", "shapes.csv", "distinct.csv"}
    return found


def rows_done(folder):
    path = folder / "manifest.json"
    return json.loads(path.read_text())["progress"]["rows"] if path.exists() else 0
