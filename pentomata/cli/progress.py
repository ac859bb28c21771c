"""Progress on standard error. It shows only on a terminal, and leaves nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pentomata.terminal import console


@contextmanager
def status_line(describe: Callable[[], str]) -> Iterator[None]:
    """Show `describe()`, asked anew a few times a second from another thread."""
    out = console(stderr=True)
    if not out.is_terminal:
        yield
        return
    from rich.live import Live

    with Live(console=out, get_renderable=describe, transient=True, redirect_stdout=False):
        yield


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `update(done, total)`."""
    from rich import progress as bars

    out = console(stderr=True)
    columns = bars.TextColumn(label, markup=False), bars.BarColumn(), bars.MofNCompleteColumn()
    with bars.Progress(
        *columns,
        bars.TimeRemainingColumn(),
        console=out,
        transient=True,
        redirect_stdout=False,
        disable=not out.is_terminal,
    ) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
