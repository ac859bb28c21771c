"""The plots of a measured batch: series, duplicates, transitions and heat maps."""

from collections.abc import Iterator
from itertools import groupby, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from automata.jit.records import Array
from automata.rules.meter import QUANTITIES
from experiments.measuring.measurement import Measurement
from experiments.report.figures import WIDTH, Look, Plot, add_legend, looks, panels, shortened
from experiments.report.findings import MOST_SHAPE_COLUMNS, Findings

MOST_MAPPED_CASES = 6
_MOST_MAPPED_SHAPES = 12


def measured_plots(findings: Findings) -> Iterator[Plot]:
    cases = [(each, each.measurement) for each in findings.cases if each.measurement]
    cases = [(finding, found) for finding, found in cases if found.steps]
    if not cases:
        return
    look_of = looks(finding.case.rule for finding in findings.cases)
    for number, (board, group) in enumerate(groupby(cases, lambda each: each[0].board), 1):
        by_rule = {finding.case.rule: found for finding, found in group}
        yield Plot(f"series-{number}", "Series", _series(board, by_rule, look_of))
    # Evenly spaced, so that both ends of a sweep show.
    places = np.linspace(0, len(cases) - 1, min(len(cases), MOST_MAPPED_CASES)).round()
    mapped = {finding.name: found for finding, found in (cases[int(each)] for each in places)}
    if moving := {name: f for name, f in mapped.items() if len(f.readings.transitions.places)}:
        yield Plot("transitions", "Transitions", _transitions(moving))
    for number, (name, found) in enumerate(mapped.items(), 1):
        yield Plot(f"heat-{number}", "Heat maps", _heat(name, found))


def _series(board: str, by_rule: dict[str, Measurement], look_of: dict[str, Look]) -> Figure:
    """With the distribution of duplicates, which is that of the first series."""
    names = [*QUANTITIES, *next(iter(by_rule.values())).settings.observed]
    figure, (*all_axes, last) = panels(len(names) + 1, 3, 2.5, list(by_rule))
    handles = {}
    for rule, found in by_rule.items():
        series = found.series()
        look: Look = {"linewidth": 1.2, **look_of[rule]}
        for axes, name in zip(all_axes, names, strict=True):
            marker = "." * (len(series[name][0]) < 10)
            (handles[rule],) = axes.plot(*series[name], marker=marker, **look)
        counts = found.duplicates()
        shares = np.array([*counts.values()]) / found.steps
        last.plot([*counts], shares, marker="." * (len(counts) < 40), **look)
    for axes, name in zip(all_axes, names, strict=True):
        axes.set(title=shortened(name, 30), xlabel="step")
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid()
    last.set(title="share of steps", xlabel="duplicates", ylim=(0, None))
    last.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    last.yaxis.set_major_formatter(PercentFormatter(1))
    last.grid()
    figure.suptitle(shortened(board), x=0.01, ha="left", weight="bold")
    add_legend(figure, handles)
    return figure


def _transitions(cases: dict[str, Measurement]) -> Figure:
    names = list(next(iter(cases.values())).board.shapes)
    across = min(len(cases), 3 if len(names) <= 12 else 2)
    figure, all_axes = panels(len(cases), across, min(0.92 * WIDTH / across, 6.5))
    shares = [_between_shapes(found, names) for found in cases.values()]
    scale = PowerNorm(0.5, 0, max(each.max() for each in shares))
    for axes, title, share in zip(all_axes, cases, shares, strict=True):
        image = axes.imshow(share, cmap="Blues", norm=scale, interpolation="none")
        axes.set_title(shortened(title, 100 // across), size=9)
        axes.set(xlabel="made", ylabel="lost", frame_on=False)
        _label_shapes(axes, names)
    figure.colorbar(image, ax=all_axes, format=PercentFormatter(1), aspect=40, shrink=0.7)
    return figure


def _between_shapes(found: Measurement, names: list[str]) -> Array:
    """Each lost shape counts towards each made one."""
    counts, numbers = np.zeros((len(names),) * 2), {name: n for n, name in enumerate(names)}
    for before, after, moves in found.transitions():
        for lost, made in product(before, after):
            counts[numbers[lost], numbers[made]] += moves
    return np.asarray(counts / counts.sum())


def _label_shapes(axes: Axes, names: list[str]) -> None:
    every = 1 if len(names) <= MOST_SHAPE_COLUMNS else len(names) // 12
    places, size = range(0, len(names), every), 9 if len(names) <= 12 else 6
    axes.set_xticks(places, names[::every], size=size, rotation=90 * (len(names) > 12))
    axes.set_yticks(places, names[::every], size=size)
    axes.tick_params(length=0)


def _heat(title: str, found: Measurement) -> Figure:
    """Each map is scaled to its shape's mean, so that rare shapes show and flat maps look flat."""
    maps = found.heat()
    means = {name: found.estimates[name].mean for name in maps}
    names = list(maps)
    if len(names) > _MOST_MAPPED_SHAPES:
        names = sorted(names, key=lambda name: -means[name])[:_MOST_MAPPED_SHAPES]
    aspect = float(np.clip(found.board.rows / found.board.cols, 0.1, 4))
    across = min(len(names), 3 if aspect < 0.4 else 4 if aspect < 0.9 else 6)
    figure, all_axes = panels(len(names), across, min(7.6 / across * aspect, 4) + 0.55)
    for axes, name in zip(all_axes, names, strict=True):
        relative = maps[name] / means[name] if means[name] else maps[name] + 1
        image = axes.imshow(relative, cmap="RdBu_r", norm=Normalize(0, 2), interpolation="none")
        axes.set(xticks=[], yticks=[], facecolor="#888888", aspect="auto", box_aspect=aspect)
        axes.set_title(f"{name}, {means[name]:.1%}", size=10)
        axes.spines[:].set(visible=True, color="#BBBBBB")
    bar = figure.colorbar(image, ax=all_axes, ticks=[0, 1, 2], format="{x:g}×", extend="max")
    bar.set_label("of the mean")
    figure.suptitle(shortened(title), x=0.01, ha="left", weight="bold")
    return figure
