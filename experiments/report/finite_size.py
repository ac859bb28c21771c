"""The finite-size figure: a quantity's mean, fluctuations and Binder cumulant, for each board."""

import math
from collections.abc import Iterator

from experiments.batch.request import Request
from experiments.measuring.measurement import Measurement
from experiments.report.figures import Plot, paper_panels, shortened
from experiments.report.findings import Finding
from experiments.report.sweeps import Sweep, draw_lines, within, without

_COLUMNS = "mean_per_tile", "variance_per_tile", "specific_heat", "binder"


def finite_size_plots(request: Request, sweep: Sweep) -> Iterator[Plot]:
    """For duplicates, and for each of users' quantities."""
    assert request.measuring
    if not sweep.is_an_option or len({each.case.board for each in sweep.cases}) < 2:
        return
    yield _plot(request, sweep, "duplicates", f"finite-size-{sweep.file_name}")
    for number, name in enumerate(request.measuring.observed, 1):
        if not any(each.measurement and name in each.measurement.arrays for each in sweep.cases):
            yield _plot(request, sweep, name, f"finite-size-{sweep.file_name}-observer-{number}")


def _plot(request: Request, sweep: Sweep, quantity: str, file_name: str) -> Plot:
    points = {each.case: _point(each.measured, quantity) for each in sweep.cases}
    has_heat = any(not math.isnan(each["specific_heat"][0]) for each in points.values())
    shown = shortened(quantity, 18)
    labels = {"mean_per_tile": f"{shown} per tile"}
    if has_heat:
        labels["specific_heat"] = "specific heat per tile"
    else:
        labels["variance_per_tile"] = f"variance of {shown} per tile"
    labels["binder"] = "Binder cumulant"

    by_size = sorted(sweep.lines.items(), key=lambda each: _tiles(each[1]))
    sweep = sweep._replace(
        lines={f"{name} ({_tiles(line):,} tiles)": line for name, line in by_size}
    )
    drawn = _without_infinity(sweep)
    figure, all_axes = paper_panels([*labels.values()], drawn.looks)
    for axes, column in zip(all_axes, labels, strict=True):
        draw_lines(axes, drawn, lambda each: within(*points[each.case][column]))  # noqa: B023
        axes.xaxis.label.set_fontstyle("italic")

    header = [*request.case_columns, sweep.name, "tiles", "quantity"]
    data: list[list[object]] = [[*header, *(c + end for c in _COLUMNS for end in ("", "_error"))]]
    for line in sweep.lines.values():
        for value, each in line.items():
            figures = [number for pair in points[each.case].values() for number in pair]
            data.append([*request.cells(each.case), value, _tiles(line), quantity, *figures])
    return Plot(file_name, "Finite size", figure, data)


def _without_infinity(sweep: Sweep) -> Sweep:
    """It has no place on an axis of numbers, so only the data has it."""
    lines = {name: without(line, "inf") for name, line in sweep.lines.items()}
    return sweep._replace(lines={name: line for name, line in lines.items() if line})


def _point(found: Measurement, quantity: str) -> dict[str, tuple[float, float]]:
    estimate, moments, tiles = found.estimates[quantity], found.moments(quantity), found.tiles
    figures = (
        (estimate.mean / tiles, estimate.error / tiles),
        (moments.variance / tiles, moments.variance_error / tiles),
        found.specific_heat() if quantity == "duplicates" else (math.nan, math.nan),
        (moments.binder, moments.binder_error),
    )
    return dict(zip(_COLUMNS, figures, strict=True))


def _tiles(line: dict[str, Finding]) -> int:
    return next(iter(line.values())).measured.tiles
