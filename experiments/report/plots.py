"""The plots that every report has."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from automata.model.outcome import Outcome
from experiments.report.figures import (
    INK,
    Look,
    Plot,
    label_places,
    looks,
    panels,
    room_for,
    shortened,
)
from experiments.report.findings import (
    MOMENTS,
    MOST_SHAPE_COLUMNS,
    SHAPE_TALLIES,
    Finding,
    Findings,
    by_board,
)
from experiments.statistics import Share, percent
from strategies.running.results import Moment, Tally


def plots(findings: Findings) -> Iterator[Plot]:
    cases, options = findings.cases, findings.folder.request.options
    if not cases:
        return
    look_of = looks(each.case.rule for each in cases)
    yield Plot("solved", "Outcomes", _share_solved(cases, look_of))
    if not options.keep_going and any(each.totals.steps for each in cases):
        yield Plot("steps", "Steps to a solution", _by_board(cases, _steps, look_of))
    yield Plot(
        "duplicates", "Duplicates at the end of runs", _by_board(cases, _duplicates, look_of)
    )
    if solved := [each for each in cases if each.digest.solutions]:
        yield Plot("solutions", "Solutions, up to symmetry", _by_board(solved, _solutions, look_of))
    draw = _shape_maps if len(findings.shapes) <= MOST_SHAPE_COLUMNS else _shape_ranks
    for moment, when in MOMENTS.items():
        if shown := [each for each in cases if each.totals.tallies[moment, Tally.COPIES].any()]:
            figure = draw(shown, moment, findings.shapes)
            yield Plot(f"shapes-{moment.name.lower()}", f"Shapes {when}", figure)


def _share_solved(cases: list[Finding], look_of: dict[str, Look]) -> Figure:
    names = [shortened(each.name) for each in cases]
    margins = room_for(names), 0.5, 0.1
    figure, (axes,) = panels(1, 1, 0.8 + 0.26 * len(cases), margins=margins, right=0.7)
    shares = [Share(each.totals.solved, each.totals.runs) for each in cases]
    rows, colours = range(len(cases)), [look_of[each.case.rule]["color"] for each in cases]
    axes.barh(rows, [each.value for each in shares], 0.66, color=colours, alpha=0.45)
    ends = [(*share.interval, np.nan) for share in shares]
    axes.plot(np.ravel(ends), np.repeat(rows, 3), "|-", color=INK, linewidth=1, clip_on=False)
    for row, share in enumerate(shares):
        axes.text(share.interval[1], row, f"  {percent(share.value)}", va="center", size=9)
    label_places(axes, "y", names)
    axes.set(xlabel="share of runs solved, with its 95% interval", ylim=(len(cases) - 0.5, -0.5))
    axes.set_xlim(0, min(axes.get_xlim()[1], 1.001))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _by_board(
    cases: list[Finding], draw: Callable[[Axes, Finding, Look], None], look_of: dict[str, Look]
) -> Figure:
    """A panel for each board, with a line for each rule."""
    groups = by_board(cases)
    across, legend = min(len(groups), 2), {f.case.rule: look_of[f.case.rule] for f in cases}
    figure, all_axes = panels(len(groups), across, 3, legend)
    for axes, panel in zip(all_axes, groups, strict=True):
        for finding in panel:
            draw(axes, finding, look_of[finding.case.rule])
        axes.set(title=shortened(panel[0].board, 90 // across), ylim=(0, None))
        axes.grid()
    return figure


def _steps(axes: Axes, finding: Finding, look: Look) -> None:
    limit, runs = finding.limit, finding.totals.runs
    curve = [(min(steps, limit), share) for steps, share in finding.solved_within()]
    curve.insert(0, (0, 0.0))
    if finding.totals.outcomes[Outcome.LIMIT]:
        curve.append((limit, curve[-1][1]))
        axes.plot(*curve[-1], "o", color=look["color"], mfc="white", ms=6, clip_on=False, zorder=3)
    steps, shares = np.transpose(curve)
    steps = steps.clip(min=1)
    low, high = np.transpose([Share(round(share * runs), runs).interval for share in shares])
    axes.fill_between(steps, low, high, step="post", color=look["color"], alpha=0.15, linewidth=0)
    axes.set(xscale="log", xlabel="steps (a ring marks the limit)", ylabel="share solved")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.step(steps, shares, where="post", **look)


def _duplicates(axes: Axes, finding: Finding, look: Look) -> None:
    counts = finding.digest.by_duplicates
    values = range(min(counts), max(counts) + 1)
    axes.set(xlabel="duplicates at the end", ylabel="share of runs")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    shares = [counts[value] / finding.totals.runs for value in values]
    axes.plot(values, shares, marker="o", markersize=4, clip_on=False, **look)


def _solutions(axes: Axes, finding: Finding, look: Look) -> None:
    runs = [example.runs for example in finding.digest.commonest_solutions()]
    axes.set(xlabel="different solutions, the commonest first", ylabel="runs that found it")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.step(np.arange(len(runs) + 1) + 0.5, [runs[0], *runs], **look)


def _shape_maps(cases: list[Finding], moment: Moment, names: list[str]) -> Figure:
    """With many cases the maps stand side by side, and leave the numbers to the table."""
    rows, is_few = [shortened(each.name) for each in cases], len(cases) <= 12
    across, height = (1, 0.7 + 0.27 * len(cases)) if is_few else (3, 0.7 + 0.16 * len(cases))
    indent, margins = room_for(rows), (0.1, 0.35, 0.35)
    width = indent + max(7, 0.32 * len(names))
    figure, all_axes = panels(3, across, height, width=width, margins=margins, indent=indent)
    for axes, (tally, title) in zip(all_axes, SHAPE_TALLIES.items(), strict=True):
        shares = 100 * np.array([finding.totals.shares(moment, tally) for finding in cases])
        darkest = max(shares.max(), 1)
        axes.imshow(shares, "Blues", vmin=0, vmax=darkest, aspect="auto", interpolation="none")
        for (row, col), share in np.ndenumerate(shares) if is_few else ():
            text = f"{share:.1f}" if 0 < share < 9.95 else f"{share:.0f}"
            ink = "white" if share > 0.6 * darkest else INK
            axes.text(col, row, text, ha="center", va="center", size=8, color=ink)
        label_places(axes, "x", names, 9 if len(names) <= 12 else 6)
        label_places(axes, "y", rows if is_few or axes is all_axes[0] else [])
        axes.set(title=f"{title.capitalize()}, 0 to {darkest:.0f}%", frame_on=False)
    return figure


def _shape_ranks(cases: list[Finding], moment: Moment, names: list[str]) -> Figure:
    """Hundreds of shapes have no room for a column each."""
    legend = looks(each.name for each in cases)
    figure, all_axes = panels(len(SHAPE_TALLIES), 3, 3.2, legend)
    for axes, (tally, title) in zip(all_axes, SHAPE_TALLIES.items(), strict=True):
        for finding in cases:
            shares = np.sort(finding.totals.shares(moment, tally))[::-1]
            axes.plot(np.arange(len(names)) + 1, shares, **legend[finding.name])
        axes.set(title=title.capitalize(), xlabel="shapes, the highest first", ylim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid()
    return figure
