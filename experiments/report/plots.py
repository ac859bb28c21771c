"""The plots that every report has."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from automata.model.outcome import Outcome
from experiments.report.figures import INK, WIDTH, Look, Plot, add_legend, looks, panels, shortened
from experiments.report.findings import (
    MOMENTS,
    MOST_SHAPE_COLUMNS,
    SHAPE_TALLIES,
    Finding,
    Findings,
)
from experiments.statistics import Share, percent
from strategies.running.results import Moment, Tally


def plots(findings: Findings) -> Iterator[Plot]:
    cases, options = findings.cases, findings.folder.request.options
    if not cases:
        return
    yield Plot("solved", "Outcomes", _share_solved(cases))
    if not options.keep_going and any(each.totals.steps for each in cases):
        yield Plot("steps", "Steps to a solution", _by_board(cases, _steps))
    yield Plot("duplicates", "Duplicates at the end of runs", _by_board(cases, _duplicates))
    if solved := [each for each in cases if each.digest.solutions]:
        yield Plot("solutions", "Solutions, up to symmetry", _by_board(solved, _solutions, cases))
    names = findings.shapes
    draw = _shape_maps if len(names) <= MOST_SHAPE_COLUMNS else _shape_ranks
    for moment, when in MOMENTS.items():
        if shown := [each for each in cases if each.totals.tallies[moment, Tally.COPIES].any()]:
            yield Plot(
                f"shapes-{moment.name.lower()}", f"Shapes {when}", draw(shown, moment, names)
            )


def _share_solved(cases: list[Finding]) -> Figure:
    figure = Figure((WIDTH, 0.9 + 0.3 * len(cases)), layout="constrained")
    axes, look_of = figure.subplots(), looks(each.case.rule for each in cases)
    for row, finding in enumerate(cases):
        share = Share(finding.totals.solved, finding.totals.runs)
        (low, high), colour = share.interval, look_of[finding.case.rule]["color"]
        axes.barh(row, share.value, 0.66, color=colour, alpha=0.45)
        axes.plot([low, high], [row, row], "|-", color=INK, linewidth=1, clip_on=False)
        axes.annotate(
            percent(share.value), (high, row), (6, 0), textcoords="offset points", va="center"
        )
    axes.set_yticks(range(len(cases)), [shortened(each.name) for each in cases])
    axes.set(xlabel="share of runs solved, with its 95% interval", ylim=(len(cases) - 0.5, -0.5))
    axes.set_xlim(0, min(axes.get_xlim()[1], 1.001))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _by_board(
    cases: list[Finding],
    draw: Callable[[Axes, Finding, Look], Any],
    all_cases: list[Finding] | None = None,
) -> Figure:
    """A panel for each board, with a line for each rule."""
    groups = [list(group) for _, group in groupby(cases, lambda each: each.case.board)]
    height = max(3.0, 0.6 + 0.22 * max(map(len, groups)))
    figure = Figure((WIDTH, height * len(groups)), layout="constrained")
    look_of = looks(each.case.rule for each in all_cases or cases)
    for axes, panel in zip(figure.subplots(len(groups), squeeze=False)[:, 0], groups, strict=True):
        lines = [draw(axes, finding, look_of[finding.case.rule]) for finding in panel]
        names = [shortened(finding.case.rule, 44) for finding in panel]
        axes.legend(lines, names, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
        axes.set_title(shortened(panel[0].board))
        axes.set_ylim(bottom=0)
        axes.grid()
    return figure


def _steps(axes: Axes, finding: Finding, look: Look) -> Any:
    limit = finding.limit
    curve, runs = (
        [(min(steps, limit), share) for steps, share in finding.solved_within()],
        finding.totals.runs,
    )
    curve.insert(0, (0, 0.0))
    if finding.totals.outcomes[Outcome.LIMIT]:
        curve.append((limit, curve[-1][1]))
        axes.plot(
            *curve[-1], "o", color=look["color"], markerfacecolor="white", clip_on=False, zorder=3
        )
    steps, shares = np.transpose(curve)
    steps = steps.clip(min=1)
    low, high = np.transpose([Share(round(share * runs), runs).interval for share in shares])
    axes.fill_between(steps, low, high, step="post", color=look["color"], alpha=0.15, linewidth=0)
    axes.set(
        xscale="log",
        xlabel="steps (a ring marks runs censored at the limit)",
        ylabel="share solved",
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return axes.step(steps, shares, where="post", **look)[0]


def _duplicates(axes: Axes, finding: Finding, look: Look) -> Any:
    counts = finding.digest.by_duplicates
    values = range(min(counts), max(counts) + 1)
    axes.set(xlabel="duplicates at the end", ylabel="share of runs")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    shares = [counts[value] / finding.totals.runs for value in values]
    return axes.plot(values, shares, marker="o", markersize=4, clip_on=False, **look)[0]


def _solutions(axes: Axes, finding: Finding, look: Look) -> Any:
    runs = [example.runs for example in finding.digest.commonest_solutions()]
    axes.set(xlabel="different solutions, the commonest first", ylabel="runs that found it")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    return axes.step(np.arange(len(runs) + 1) + 0.5, [runs[0], *runs], **look)[0]


def _shape_maps(cases: list[Finding], moment: Moment, names: list[str]) -> Figure:
    width = max(WIDTH, 3 + 0.3 * len(names))
    figure = Figure((width, 3 * (0.7 + 0.27 * len(cases))), layout="constrained")
    for axes, (tally, title) in zip(figure.subplots(3), SHAPE_TALLIES.items(), strict=True):
        shares = 100 * np.array([finding.totals.shares(moment, tally) for finding in cases])
        darkest = max(shares.max(), 1)
        axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=darkest, edgecolors="white")
        for (row, col), share in np.ndenumerate(shares):
            text = f"{share:.1f}" if share < 9.95 else f"{share:.0f}"
            ink = "white" if share > 0.6 * darkest else INK
            axes.text(col + 0.5, row + 0.5, text, ha="center", va="center", size=8, color=ink)
        axes.set_xticks(np.arange(len(names)) + 0.5, names, size=10 if len(names) <= 12 else 7)
        axes.set_yticks(np.arange(len(cases)) + 0.5, [shortened(each.name) for each in cases])
        axes.set(title=f"{title.capitalize()}, {MOMENTS[moment]} (%)", frame_on=False)
        axes.invert_yaxis()
        axes.tick_params(length=0)
    return figure


def _shape_ranks(cases: list[Finding], moment: Moment, names: list[str]) -> Figure:
    """Hundreds of shapes have no room for a column each."""
    legend = [each.name for each in cases]
    figure, all_axes = panels(len(SHAPE_TALLIES), 3, 3.2, legend)
    handles = {}
    for axes, (tally, title) in zip(all_axes, SHAPE_TALLIES.items(), strict=True):
        for finding, (name, look) in zip(cases, looks(legend).items(), strict=True):
            shares = np.sort(finding.totals.shares(moment, tally))[::-1]
            (handles[name],) = axes.plot(np.arange(len(names)) + 1, shares, **look)
        axes.set(title=title.capitalize(), xlabel="shapes, the highest first", ylim=(0, None))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid()
    add_legend(figure, handles)
    return figure
