"""A run's log as a CSV file."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

from automata.engine import Engine
from automata.jit.records import Array
from automata.model.events import KIND_NAMES
from automata.support.errors import InputError
from automata.support.files import StrPath, replacing


@contextmanager
def logging_to(engine: Engine, path: StrPath, every: int) -> Iterator[None]:
    """Keep every n-th formation event and step, even if the run is cut short, and the run's end."""
    if not isinstance(every, Integral) or not 1 <= every < 2**63:
        raise InputError(f"A log can keep every n-th row for an n of 1 or more, not {every!r}.")
    columns = engine.log_columns
    line = ",".join(["%s"] * len(columns)) + "\n"
    interruption: BaseException | None = None
    with replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="") as stream:

        def write(rows: Array) -> None:
            wanted = rows[:, : len(columns)].tolist()
            named = ((step, KIND_NAMES[kind], *counts) for step, kind, *counts in wanted)
            stream.write("".join([line % row for row in named]))

        stream.write(line % tuple(columns))
        engine.log(write, every)
        try:
            yield
        except OSError:
            raise
        except BaseException as error:  # raised again once the rows so far are in place
            interruption = error
        finally:
            engine.log(None)
    if interruption is not None:
        raise interruption
