"""Each quantity against whatever was swept, with error bars."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from automata.rules.meter import QUANTITIES
from experiments.batch.request import Request
from experiments.report.figures import Look, Plot, add_legend, looks, panels, shortened
from experiments.report.findings import Finding, Findings
from experiments.statistics import Z_95, Share

Bar = tuple[float, float, float]
"""A value, and the ends of its error bar."""

_MOST_SHAPE_PANELS = 12


class Sweep(NamedTuple):
    """One parameter that differs between cases."""

    name: str
    lines: dict[str, dict[str, Finding]]
    """By all that the cases on a line share, then by the parameter's value."""

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(value for line in self.lines.values() for value in line))


def sweep_plots(findings: Findings) -> Iterator[Plot]:
    request, cases = findings.folder.request, findings.cases
    names: list[str] = []
    for sweep in sweeps(request, cases):
        # Options may differ only in case, which file names on Windows and macOS do not.
        name = re.sub(r"\W", "_", sweep.name.lower(), flags=re.ASCII)
        names.append(name)
        name += f"-{names.count(name)}" * (names.count(name) > 1)
        title = f"Against {shortened(sweep.name)}"
        if request.measuring:
            overall = [*QUANTITIES, *request.measuring.observed]
            yield Plot(f"sweep-{name}", title, _figure(sweep, _measured(overall), 2, 2.9))
            shapes = _measured(_telling_shapes(cases), "share of ")
            yield Plot(f"sweep-{name}-shapes", title, _figure(sweep, shapes, 3, 2.1))
        else:
            yield Plot(f"sweep-{name}", title, _figure(sweep, _outcomes(request), 2, 2.9))


def sweeps(request: Request, cases: list[Finding]) -> Iterator[Sweep]:
    areas = {board: str(request.tiling(board).squares) for board in request.boards}
    by_area = len(set(areas.values())) == len(areas)
    specs = [finding.case.spec for finding in cases]

    def sweep(name: str, parts: Callable[[Finding], tuple[str | None, list[str]]]) -> Sweep:
        """`parts` gives a case's value, and its board, strategy and formation without that."""
        found = [(each, *parts(each)) for each in cases if parts(each)[0] is not None]
        lines: dict[str, dict[str, Finding]] = defaultdict(dict)
        for finding, value, rest in found:
            differing = (
                text or "default formation"
                for place, text in enumerate(rest)
                if any(other[place] != text for _, _, other in found)
            )
            lines[", ".join(differing)][str(value)] = finding
        return Sweep(name, lines)

    def by_board(each: Finding) -> tuple[str, list[str]]:
        value = areas[each.case.board] if by_area else each.board
        return value, [each.case.strategy, each.case.formation]

    def by_strategy_option(key: str) -> Sweep:
        def parts(each: Finding) -> tuple[str | None, list[str]]:
            spec = each.case.spec
            rest = spec._replace(options=_without(spec.options, key))
            return spec.options.get(key), [each.board, str(rest), each.case.formation]

        return sweep(key, parts)

    def by_formation_option(key: str) -> Sweep:
        def parts(each: Finding) -> tuple[str | None, list[str]]:
            options = each.case.formation_options
            rest = ":".join(map("=".join, _without(options, key).items()))
            return options.get(key), [each.board, each.case.strategy, rest]

        return sweep(key, parts)

    found = [sweep("area" if by_area else "board", by_board)]
    found += map(by_strategy_option, dict.fromkeys(key for each in specs for key in each.options))
    keys = [tuple(each.case.formation_options) for each in cases]
    found += map(by_formation_option, dict.fromkeys(key for each in keys for key in each))
    if len({(spec.source, spec.name, *spec.options) for spec in specs}) > 1:
        found.append(sweep("strategy", lambda f: (f.case.strategy, [f.board, f.case.formation])))
    if len(set(keys)) > 1:
        found.append(
            sweep(
                "formation", lambda f: (f.case.formation or "default", [f.board, f.case.strategy])
            )
        )
    return (each for each in found if any(len(line) > 1 for line in each.lines.values()))


def _without(options: dict[str, str], key: str) -> dict[str, str]:
    return {other: value for other, value in options.items() if other != key}


def _figure(
    sweep: Sweep, quantities: dict[str, Callable[[Finding], Bar]], across: int, height: float
) -> Figure:
    legend = list(sweep.lines) if len(sweep.lines) > 1 else []
    numbers = _as_numbers(sweep.values)
    places = numbers or {value: float(place) for place, value in enumerate(sweep.values)}
    slanted = not numbers and sum(map(len, places)) > 80 // across
    figure, all_axes = panels(len(quantities), across, height + 0.8 * slanted, legend)
    look_of, handles = looks(sweep.lines), {}
    for axes, (title, bar_of) in zip(all_axes, quantities.items(), strict=True):
        for index, (name, line) in enumerate(sweep.lines.items()):
            values = sorted(line, key=places.__getitem__)
            x, look = np.array([places[value] for value in values]), look_of[name]
            y, low, high = np.transpose([bar_of(line[value]) for value in values])
            if not numbers:  # side by side, and not joined
                x += 0.4 * ((index + 0.5) / len(sweep.lines) - 0.5)
                look = look | {"linestyle": ""}
            marker = "osD^"[index // 7 % 4]
            reach = np.abs([y - low, high - y])
            handles[name] = axes.errorbar(x, y, reach, marker=marker, ms=3.5, capsize=3, **look)
        axes.set(title=shortened(title, 40), xlabel=shortened(sweep.name))
        axes.grid()
        _label_x(axes, places, bool(numbers), slanted)
    if legend:
        add_legend(figure, handles)
    return figure


def _label_x(axes: Axes, places: dict[str, float], are_numbers: bool, slanted: bool) -> None:
    if not are_numbers:
        names = [shortened(value, 26) for value in places]
        slant: Look = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axes.set_xticks(list(places.values()), names, **slant)
        axes.set_xlim(-0.5, len(places) - 0.5)
    elif 0 < 20 * min(places.values()) <= max(places.values()):
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.xaxis.set_minor_formatter("")


def _as_numbers(values: list[str]) -> dict[str, float]:
    """Nothing, unless each is a finite number."""
    with suppress(ValueError):
        if all(math.isfinite(float(value)) for value in values):
            return {value: float(value) for value in values}
    return {}


def _measured(names: list[str], prefix: str = "") -> dict[str, Callable[[Finding], Bar]]:
    def bar_of(name: str) -> Callable[[Finding], Bar]:
        def bar(finding: Finding) -> Bar:
            assert finding.measurement
            mean, error, *_ = finding.measurement.estimates[name]
            return mean, mean - error, mean + error

        return bar

    return {prefix + name: bar_of(name) for name in names}


def _telling_shapes(cases: list[Finding]) -> list[str]:
    """All of them, or the commonest and the rarest."""
    found = [each.measurement for each in cases if each.measurement]
    names = list(found[0].board.shapes)
    if len(names) <= _MOST_SHAPE_PANELS:
        return names
    names.sort(key=lambda name: -np.nansum([each.estimates[name].mean for each in found]))
    return names[: _MOST_SHAPE_PANELS // 2] + names[-_MOST_SHAPE_PANELS // 2 :]


def _outcomes(request: Request) -> dict[str, Callable[[Finding], Bar]]:
    def solved(finding: Finding) -> Bar:
        share = Share(finding.totals.solved, finding.totals.runs)
        return share.value, *share.interval

    def ratio(name: str) -> Callable[[Finding], Bar]:
        def bar(finding: Finding) -> Bar:
            mean, error = finding.digest.ratios[name].estimate()
            factor = math.exp(Z_95 * error / mean) if mean else 1  # so that no bar reaches below 0
            return mean, mean / factor, mean * factor

        return bar

    unit = "visit" if request.options.keep_going else "solution"
    return {
        "share of runs solved": solved,
        f"steps for each {unit}": ratio("steps"),
        "duplicates at the end": ratio("duplicates"),
        "defections in a run": ratio("defections"),
    }
