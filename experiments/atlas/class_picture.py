"""One class of solutions as SVG, in rows by their distance from its most central one."""

import re
from statistics import mean

import networkx as nx

from automata.picture.palette import BACKGROUND, WHITE, css, nth_colour
from automata.picture.svg import tiling_svg
from experiments.atlas.classes import Classes, Link
from experiments.atlas.transformations import KINDS

_SQUARE, _GAP_ACROSS, _GAP_DOWN, _LEGEND = 18, 30, 120, 50
_SPREAD = 26  # between the links of different kinds that join the same two solutions
_DASHES = "none", "9 5", "2 5"


def class_svg(classes: Classes, members: list[int]) -> str:
    links = [link for link in classes.links if link.one in members]
    rows, first = _rows(members, links), classes.solutions[0]
    width, height = (_SQUARE * side + _SQUARE // 2 for side in (first.cols, first.rows))
    across, down = width + _GAP_ACROSS, height + _GAP_DOWN
    page_width = max(across * max(map(len, rows)) + _GAP_ACROSS, 700)
    page_height = _LEGEND + down * len(rows) - _GAP_DOWN + 2 * _GAP_ACROSS
    tops = {
        member: (
            page_width / 2 + across * (place - (len(row) - 1) / 2),
            _LEGEND + _GAP_ACROSS + down * level,
        )
        for level, row in enumerate(rows)
        for place, member in enumerate(row)
    }
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {page_width} {page_height}" '
        f'width="{page_width}" height="{page_height}" font-family="Inter,system-ui,sans-serif" '
        f'font-size="15"><rect width="100%" height="100%" fill="{css(BACKGROUND)}"/>'
    ]
    for number, kind in enumerate(KINDS):
        left = _GAP_ACROSS + 180 * number
        parts.append(_line(f"M{left} 30h36", kind) + _text(kind.replace("_", " "), left + 44, 35))
    parts.append(_text("numbers: moves", _GAP_ACROSS + 180 * len(KINDS) - 20, 35))
    for member, (x, y) in tops.items():
        picture = tiling_svg(classes.solutions[member])
        parts.append(_resized(picture, x - width / 2, y, width, height))
    drawn = [_link(link, tops, height) for link in links]
    return "\n".join(
        [*parts, *(line for line, _ in drawn), *(label for _, label in drawn), "</svg>\n"]
    )


def _rows(members: list[int], links: list[Link]) -> list[list[int]]:
    joined: nx.Graph[int] = nx.Graph((link.one, link.other) for link in links)
    joined.add_nodes_from(members)
    rows: list[list[int]] = []
    for layer in nx.bfs_layers(joined, min(nx.center(joined))):
        above = {member: place for place, member in enumerate(rows[-1] if rows else [])}
        # Each goes under those that it is linked to, so that few links cross.
        places = {m: mean([above[n] for n in joined[m] if n in above] or [0]) for m in layer}
        rows.append(sorted(layer, key=places.__getitem__))
    return rows


def _link(link: Link, tops: dict[int, tuple[float, int]], height: int) -> tuple[str, str]:
    (x1, y1), (x2, y2) = sorted((tops[link.one], tops[link.other]), key=lambda top: top[::-1])
    aside = _SPREAD * (KINDS.index(link.kind) - 1)
    if y1 == y2:  # an arc over the row, the higher the longer it is
        rise = min(36 + (x2 - x1) / 16, _GAP_DOWN - 2 * _SPREAD) + aside / 1.2
        x1, x2 = x1 + 2 * _SPREAD - aside / 2, x2 - 2 * _SPREAD + aside / 2
        path, y = f"M{x1} {y1}C{x1} {y1 - rise} {x2} {y1 - rise} {x2} {y1}", y1 - 0.75 * rise
    else:
        x1, x2, y1 = x1 + aside, x2 + aside, y1 + height
        path, y = f"M{x1} {y1}L{x2} {y2}", (y1 + y2) / 2
    plan, x = link.plan, (x1 + x2) / 2
    moves = f"{'' if plan.shortest else '≤'}{len(plan.moves)}" if plan and plan.reachable else "?"
    disc = f'<circle cx="{x}" cy="{y}" r="10" fill="{css(BACKGROUND)}"/>'
    return _line(path, link.kind), disc + _text(moves, x, y + 5, "middle")


def _line(path: str, kind: str) -> str:
    number = KINDS.index(kind)
    return (
        f'<path d="{path}" fill="none" stroke="{css(nth_colour(number))}" stroke-width="2" '
        f'stroke-dasharray="{_DASHES[number]}" stroke-linecap="round"/>'
    )


def _text(text: str, x: float, y: float, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{css(WHITE)}">{text}</text>'


def _resized(svg: str, x: float, y: float, width: int, height: int) -> str:
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return re.sub(r'width="\d+" height="\d+"', place, svg, count=1)
