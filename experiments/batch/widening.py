"""Extending a batch by further cases, whose rows belong between those that it has.

The new cases run as batches of their own, hidden in the folder, and resume like any other. Then
all rows are merged into one more batch, which takes the folder's place.
"""

import json
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from experiments.batch.folder import EXTENSION, SUCCESSOR, Folder
from experiments.batch.request import SWEPT, Request
from experiments.batch.tables import case_text
from experiments.batch.writer import Writer, writing

_ROWS_AT_ONCE = 1000


def missing_parts(folder: Folder, wanted: Request) -> Iterator[tuple[Request, Path]]:
    """Requests that between them hold the cases that the folder lacks, and where each goes."""
    for key in SWEPT:
        known = getattr(folder.request, key)
        if new := tuple(each for each in getattr(wanted, key) if each not in known):
            part = replace(wanted, **{key: new})  # type: ignore[arg-type]
            name = zlib.crc32(json.dumps(part.to_json()).encode())
            yield part, folder.path / EXTENSION / f"{name:08x}"
        wanted = replace(wanted, **{key: known})


def merge(writer: Writer, parts: list[Folder]) -> None:
    """Give the folder the bytes that its whole request would have written at once."""
    wanted, path = writer.wanted, writer.folder.path
    sources = [writer.folder, *parts]
    totals = dict(
        pair for each in sources for pair in zip(each.request.cases, each.totals, strict=True)
    )
    scratch = path / EXTENSION / "merging"
    shutil.rmtree(scratch, ignore_errors=True)
    with writing(scratch, wanted, seed_given=True) as merged:
        lines = _interleaved(sources, wanted)
        while text := b"".join(islice(lines, _ROWS_AT_ONCE)):
            merged.append(text, {})
        merged.append(b"", {index: totals[case] for index, case in enumerate(wanted.cases)})
        merged.folder.wall_seconds = sum(source.wall_seconds for source in sources)
    scratch.rename(path / SUCCESSOR)
    writer.adopt_successor()


def _interleaved(sources: list[Folder], wanted: Request) -> Iterator[bytes]:
    starts = {case: case_text(wanted, case) for case in wanted.cases}
    readers = [(source.request.cases, source.records()) for source in sources]
    for _ in range(wanted.runs):
        row_of = {case: next(records) for cases, records in readers for case in cases}
        yield from (
            f"{start},{','.join(row_of[case])}\n".encode() for case, start in starts.items()
        )
