"""The plots of a measured batch: series, decay, arrays, transitions and heat maps."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from automata.jit.records import Array
from automata.rules.meter import QUANTITIES
from experiments.batch.request import Request
from experiments.batch.tables import measured_rows
from experiments.measuring.measurement import Measurement
from experiments.report.figures import (
    WIDTH,
    Look,
    Plot,
    add_colour_bar,
    label_places,
    looks,
    panels,
    paper_panels,
    shortened,
)
from experiments.report.findings import MOST_SHAPE_COLUMNS, Finding, Findings, by_board

MOST_MAPPED_CASES = 6
_MOST_MAPPED_SHAPES = 12
_HEAT = colormaps["RdBu_r"].with_extremes(bad="#888888")


def measured_plots(findings: Findings) -> Iterator[Plot]:
    cases = [each for each in findings.cases if each.measurement and each.measurement.steps]
    look_of = looks(each.case.rule for each in findings.cases)
    for number, own in enumerate(by_board(cases), 1):
        board, by_rule = own[0].board, {each.case.rule: each.measured for each in own}
        yield Plot(f"series-{number}", "Series", _series(board, by_rule, look_of))
        if decaying := [each for each in own if each.measured.decay]:
            yield _decay(f"decay-{number}", findings.folder.request, decaying)
        if any(found.arrays for found in by_rule.values()):
            yield Plot(f"arrays-{number}", "Arrays", _arrays(board, by_rule, look_of))
    # Evenly spaced, so that both ends of a sweep show.
    places = np.linspace(0, len(cases) - 1, min(len(cases), MOST_MAPPED_CASES)).round()
    mapped = {cases[place].name: cases[place].measured for place in places.astype(int)}
    if moving := {name: f for name, f in mapped.items() if len(f.readings.transitions.places)}:
        yield Plot("transitions", "Transitions", _transitions(moving))
    for number, (name, found) in enumerate(mapped.items(), 1):
        yield Plot(f"heat-{number}", "Heat maps", _heat(name, found))


def _series(board: str, by_rule: dict[str, Measurement], look_of: dict[str, Look]) -> Figure:
    """With the distribution of duplicates, which is that of the first series."""
    names = [*QUANTITIES, *next(iter(by_rule.values())).settings.observed]
    figure, (*all_axes, last) = panels(len(names) + 1, 3, 2.4, look_of, heading=board, right=0.2)
    for rule, found in by_rule.items():
        series, look = found.series(), look_of[rule]
        for axes, name in zip(all_axes, names, strict=True):
            marker = "o" * (len(series[name][0]) < 10)
            axes.plot(*series[name], marker=marker, **look)
        counts = found.duplicates()
        shares = np.array([*counts.values()]) / found.steps
        last.plot([*counts], shares, marker="o" * (len(counts) < 40), **look)
    for axes, name in zip(all_axes, names, strict=True):
        axes.set(title=shortened(name, 30), xlabel="step")
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid()
    last.set(title="share of steps", xlabel="duplicates", ylim=(0, None))
    last.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    last.yaxis.set_major_formatter(PercentFormatter(1))
    last.grid()
    return figure


def _decay(file_name: str, request: Request, cases: list[Finding]) -> Plot:
    """A logarithmic axis has no 0, so a line ends where all runs have come to rest."""
    labels = {"unfinished": "unfinished squares"}
    if any(each.measured.decay["twins"][0].any() for each in cases):
        labels["twins"] = "pairs of twins"
    look_of = looks(each.name for each in cases)
    figure, all_axes = paper_panels([*labels.values()], look_of)
    for axes, name in zip(all_axes, labels, strict=True):
        axes.set(xscale="log", yscale="log", xlabel="generation")
        lowest = 1.0
        for each in cases:
            (means, errors), steps = each.measured.decay[name][:, 1:], each.measured.generations[1:]
            means = np.where(means > 0, means, np.nan)
            _draw_band(axes, np.array(steps), means, errors, look_of[each.name])
            lowest = np.nanmin(means, initial=lowest)
        axes.set_ylim(bottom=lowest / 2)  # a band may reach down to 0
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_formatter("{x:,.10g}")
            axis.set_minor_formatter("")
    data = measured_rows("decay", request, {each.case: each.measured for each in cases})
    return Plot(file_name, "Decay", figure, [*data])


def _arrays(board: str, by_rule: dict[str, Measurement], look_of: dict[str, Look]) -> Figure:
    names = [*dict.fromkeys(name for found in by_rule.values() for name in found.arrays)]
    figure, all_axes = panels(len(names), min(len(names), 2), 3.2, look_of, heading=board)
    for axes, name in zip(all_axes, names, strict=True):
        axes.set(title=shortened(name, 40), xlabel="element, in reading order")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid()
        for rule, found in by_rule.items():
            means, errors = found.arrays.get(name, np.empty(0)).reshape(2, -1)
            _draw_band(axes, np.arange(len(means)), means, errors, look_of[rule])
    return figure


def _draw_band(axes: Axes, x: Array, means: Array, errors: Array, look: Look) -> None:
    axes.fill_between(x, means - errors, means + errors, color=look["color"], alpha=0.25, lw=0)
    axes.plot(x, means, marker="o" * (len(x) < 40), **look)


def _transitions(cases: dict[str, Measurement]) -> Figure:
    names = list(next(iter(cases.values())).board.shapes)
    across = min(len(cases), 3 if len(names) <= 12 else 2)
    margin = 0.5 if len(names) <= 12 else 0.65
    side = min((WIDTH - 1) / across - margin, 7)
    figure, all_axes = panels(
        len(cases),
        across,
        side + margin + 0.3,
        margins=(margin, margin, 0.3),
        right=WIDTH - across * (side + margin),
    )
    every = 1 if len(names) <= MOST_SHAPE_COLUMNS else len(names) // 12
    shares = [_between_shapes(found, names) for found in cases.values()]
    scale = PowerNorm(0.5, 0, max(each.max() for each in shares))
    for axes, title, share in zip(all_axes, cases, shares, strict=True):
        image = axes.imshow(share, cmap="Blues", norm=scale, interpolation="none")
        axes.set_title(shortened(title, 96 // across), size=9)
        axes.set(xlabel="made", ylabel="lost", frame_on=False)
        for along in "xy":
            label_places(axes, along, names, 8 if len(names) <= 12 else 6, every)
    add_colour_bar(figure, image, format=PercentFormatter(1))
    return figure


def _between_shapes(found: Measurement, names: list[str]) -> Array:
    """Each lost shape counts towards each made one."""
    counts, numbers = np.zeros((len(names),) * 2), {name: n for n, name in enumerate(names)}
    for before, after, moves in found.transitions():
        for lost, made in product(before, after):
            counts[numbers[lost], numbers[made]] += moves
    return np.asarray(counts / counts.sum())


def _heat(title: str, found: Measurement) -> Figure:
    """Each map is scaled to its shape's mean, so that rare shapes show and flat maps look flat."""
    maps = found.heat()
    means = {name: found.estimates[name].mean for name in maps}
    names = list(maps)
    if len(names) > _MOST_MAPPED_SHAPES:
        names = sorted(names, key=lambda name: -means[name])[:_MOST_MAPPED_SHAPES]
    aspect = float(np.clip(found.board.rows / found.board.cols, 0.1, 4))
    across = min(len(names), 3 if aspect < 0.4 else 4 if aspect < 0.9 else 6)
    width = min((WIDTH - 1.2) / across, 4 / aspect)
    pitch, rows = 0.94 * width * aspect + 0.35, -(-len(names) // across)
    figure, (axes,) = panels(1, 1, rows * pitch, heading=title, margins=(0.15, 0, 0), right=1)
    # All maps share one panel, measured in inches, since each panel takes time.
    for index, name in enumerate(names):
        left, top = index % across * width, index // across * pitch + 0.28
        relative = maps[name] / means[name] if means[name] else maps[name] + 1
        extent = left, left + 0.94 * width, top + 0.94 * width * aspect, top
        image = axes.imshow(relative, _HEAT, vmin=0, vmax=2, interpolation="none", extent=extent)
        axes.text(left, top - 0.06, f"{name}, {means[name]:.1%}", size=10)
    axes.set(xlim=(0, WIDTH - 1.2), ylim=(rows * pitch, 0))
    axes.set_axis_off()
    add_colour_bar(
        figure, image, ticks=[0, 1, 2], format="{x:g}×", extend="max", label="of the mean"
    )
    return figure
