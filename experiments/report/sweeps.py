"""Each quantity against whatever was swept, with error bars."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from automata.rules.meter import QUANTITIES
from experiments.batch.request import Request
from experiments.measuring.settings import numbered
from experiments.report.figures import Look, Plot, looks, panels, shortened
from experiments.report.findings import Finding
from experiments.statistics import Z_95, Share

Bar = tuple[float, float, float]
"""A value, and the ends of its error bar."""

_MOST_SHAPE_PANELS = 12
_BOARD, _OF_STRATEGY, _OF_FORMATION, _WHOLE = range(4)


class Sweep(NamedTuple):
    """One parameter that differs between cases."""

    name: str
    lines: dict[str, dict[str, Finding]]
    """By all that the cases on a line share, then by the parameter's value."""
    file_name: str
    is_an_option: bool
    """Rather than the board, or a whole strategy or formation."""

    @property
    def cases(self) -> list[Finding]:
        return [finding for line in self.lines.values() for finding in line.values()]

    @property
    def looks(self) -> dict[str, Look]:
        marked = zip(looks(self.lines).items(), cycle("osD^v"))
        return {name: look | {"marker": marker} for (name, look), marker in marked}

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(value for line in self.lines.values() for value in line))


def sweep_plots(request: Request, sweep: Sweep) -> Iterator[Plot]:
    name, title = f"sweep-{sweep.file_name}", f"Against {shortened(sweep.name)}"
    if request.measuring:
        overall = [*QUANTITIES, *request.measuring.observed]
        yield Plot(name, title, _figure(sweep, _measured(overall), 2, 2.6))
        shapes = _measured(_telling_shapes(sweep.cases), "share of ")
        yield Plot(f"{name}-shapes", title, _figure(sweep, shapes, 3, 1.8))
    else:
        yield Plot(name, title, _figure(sweep, _outcomes(request), 2, 2.6))


def sweeps(request: Request, cases: list[Finding]) -> Iterator[Sweep]:
    areas = {board: str(request.tiling(board).squares) for board in request.boards}
    by_area = len(set(areas.values())) == len(areas)
    found: dict[tuple[int, str], list[tuple[Finding, str, list[str]]]] = defaultdict(list)
    for finding in cases:
        area = areas[finding.case.board] if by_area else None
        for kind, name, value, rest in _parameters(finding, area):
            found[kind, name].append((finding, value, rest))
    # A whole text is a parameter only if its options do not account for all its differences.
    if len({(*each.case.spec[:2], *each.case.spec.options) for each in cases}) == 1:
        del found[_WHOLE, "strategy"]
    if len({tuple(each.case.formation_options) for each in cases}) == 1:
        del found[_WHOLE, "formation"]
    file_names: list[str] = []
    for (kind, name), points in sorted(found.items(), key=lambda each: each[0][0]):
        columns = zip(*(rest for _, _, rest in points), strict=True)
        differing = [place for place, texts in enumerate(columns) if len(set(texts)) > 1]
        lines: dict[str, dict[str, Finding]] = defaultdict(dict)
        for finding, value, rest in points:
            shared = ", ".join(rest[each] or "default formation" for each in differing)
            lines[shared][value] = finding
        if any(len(line) > 1 for line in lines.values()):
            # Options may differ only in case, which file names on Windows and macOS do not.
            plain = re.sub(r"\W", "_", name.lower(), flags=re.ASCII)
            file_names.append(numbered(plain, file_names, "-"))
            yield Sweep(name, lines, file_names[-1], kind not in (_BOARD, _WHOLE))


def _parameters(finding: Finding, area: str | None) -> Iterator[tuple[int, str, str, list[str]]]:
    """Each one's kind, name and value, and the case's board, strategy and formation without it."""
    board, case, spec = finding.board, finding.case, finding.case.spec
    yield _BOARD, "area" if area else "board", area or board, [case.strategy, case.formation]
    for key, value in spec.options.items():
        rest = str(spec._replace(options=without(spec.options, key)))
        yield _OF_STRATEGY, key, value, [board, rest, case.formation]
    for key, value in case.formation_options.items():
        rest = ":".join(map("=".join, without(case.formation_options, key).items()))
        yield _OF_FORMATION, key, value, [board, case.strategy, rest]
    yield _WHOLE, "strategy", case.strategy, [board, case.formation]
    yield _WHOLE, "formation", case.formation or "default", [board, case.strategy]


def without(options: dict[str, Any], key: str) -> dict[str, Any]:
    return {other: value for other, value in options.items() if other != key}


def _figure(
    sweep: Sweep, quantities: dict[str, Callable[[Finding], Bar]], across: int, height: float
) -> Figure:
    legend = sweep.looks if len(sweep.lines) > 1 else {}
    slant = 0.8 * (not _as_numbers(sweep.values) and len("".join(sweep.values)) > 80 // across)
    margins = 0.75, 0.05, 0.35
    figure, all_axes = panels(
        len(quantities),
        across,
        height,
        legend,
        margins=margins,
        indent=slant / 2,
        foot=0.45 + slant,
    )
    for axes, (title, bar_of) in zip(all_axes, quantities.items(), strict=True):
        draw_lines(axes, sweep, bar_of, slanted=bool(slant))
        axes.set_title(shortened(title, 40))
        axes.grid()
    for axes in all_axes[:-across]:
        axes.tick_params(labelbottom=False)
        axes.set_xlabel("")
    return figure


def draw_lines(
    axes: Axes, sweep: Sweep, bar_of: Callable[[Finding], Bar], slanted: bool = False
) -> None:
    numbers = _as_numbers(sweep.values)
    places = numbers or {value: float(place) for place, value in enumerate(sweep.values)}
    for index, (name, look) in enumerate(sweep.looks.items()):
        values = sorted(sweep.lines[name], key=places.__getitem__)
        x = np.array([places[value] for value in values])
        y, low, high = np.transpose([bar_of(sweep.lines[name][value]) for value in values])
        if not numbers:  # side by side, and not joined
            x += 0.4 * ((index + 0.5) / len(sweep.lines) - 0.5)
            look = look | {"linestyle": ""}
        # One broken line holds all the bars, and is far quicker than `errorbar`.
        ends = np.column_stack([low, high, np.full(len(x), np.nan)]).ravel()
        axes.plot(x.repeat(3), ends, "_-", color=look["color"], ms=4, lw=0.8, mew=0.8)
        axes.plot(x, y, linewidth=1, **look)
    axes.set_xlabel(shortened(sweep.name))
    if not numbers:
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
    def bar(name: str, finding: Finding) -> Bar:
        return within(*finding.measured.estimates[name][:2])

    return {prefix + name: partial(bar, name) for name in names}


def within(value: float, error: float) -> Bar:
    return value, value - error, value + error


def _telling_shapes(cases: list[Finding]) -> list[str]:
    """All of them, or the commonest and the rarest."""
    found = [each.measured for each in cases]
    names = list(found[0].board.shapes)
    if len(names) <= _MOST_SHAPE_PANELS:
        return names
    names.sort(key=lambda name: -np.nansum([each.estimates[name].mean for each in found]))
    return names[: _MOST_SHAPE_PANELS // 2] + names[-_MOST_SHAPE_PANELS // 2 :]


def _outcomes(request: Request) -> dict[str, Callable[[Finding], Bar]]:
    def solved(finding: Finding) -> Bar:
        share = Share(finding.totals.solved, finding.totals.runs)
        return share.value, *share.interval

    def ratio(name: str, finding: Finding) -> Bar:
        mean, error = finding.digest.ratios[name].estimate()
        factor = math.exp(Z_95 * error / mean) if mean else 1  # so that no bar reaches below 0
        return mean, mean / factor, mean * factor

    unit = "visit" if request.options.keep_going else "solution"
    return {
        "share of runs solved": solved,
        f"steps for each {unit}": partial(ratio, "steps"),
        "duplicates at the end": partial(ratio, "duplicates"),
        "defections in a run": partial(ratio, "defections"),
    }
