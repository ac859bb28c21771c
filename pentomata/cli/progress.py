"""Progress on standard error. It shows only on a terminal, and leaves nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from pentomata.terminal import console


@contextmanager
def status_line(describe: Callable[[], str]) -> Iterator[None]:
    """Show `describe()`, asked anew a few times a second from another thread."""
    out = console(stderr=True)
    if not out.is_terminal:
        yield
        return
    with Live(console=out, get_renderable=describe, transient=True, redirect_stdout=False):
        yield


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `update(done, total)`."""
    out = console(stderr=True)
    columns = TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=out,
        transient=True,
        redirect_stdout=False,
        disable=not out.is_terminal,
    ) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
