"""One class of solutions as SVG, with linked solutions near each other."""

import re

import networkx as nx
import numpy as np

from automata.jit.records import Array
from automata.picture.palette import css, nth_colour
from automata.picture.svg import picture_svg
from automata.picture.theme import theme
from automata.support.errors import InputError
from experiments.atlas.classes import Classes, Link
from tilepack.classes.transformations import KINDS

MOST_DRAWN = 600

_SQUARE, _GAP, _LEGEND_HEIGHT, _LEGEND_COLUMN = 16, 70, 50, 180
_LINK_LENGTH = 1.35  # in pictures, with their gaps
_ROUNDS = 150
_BEND = 44  # keeps apart the links of different kinds between the same two solutions
_DASHES = "none", "9 5", "2 5"


def class_svg(classes: Classes, members: list[int]) -> str:
    if len(members) > MOST_DRAWN:
        raise InputError(
            f"That class has {len(members):,} solutions, and a drawing has a limit of {MOST_DRAWN}."
        )
    links = [link for link in classes.links if link.one in members]
    size = _SQUARE * np.array(classes.solutions[0].grid.shape[::-1]) + _SQUARE // 2
    centres = _layout(members, links) * (size + _GAP)
    centres += (size + _GAP) / 2 + [0, _LEGEND_HEIGHT] - centres.min(axis=0)
    width, height = (centres.max(axis=0) + (size + _GAP) / 2).astype(int).tolist()
    width, centre_of = max(width, 4 * _LEGEND_COLUMN), dict(zip(members, centres, strict=True))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="Inter,system-ui,sans-serif" font-size="15">',
        f'<rect width="{width}" height="{height}" fill="{css(theme.BACKGROUND)}"/>',
    ]
    for number, kind in enumerate(KINDS):
        left = _GAP // 2 + _LEGEND_COLUMN * number
        parts += [_line(f"M{left} 30h36", kind), _text(kind.replace("_", " "), left + 44, 35)]
    parts.append(_text("numbers: moves", _GAP // 2 + _LEGEND_COLUMN * len(KINDS), 35))
    drawn = [_link(link, centre_of[link.one], centre_of[link.other]) for link in links]
    parts += [line for line, _ in drawn] + [label for _, label in drawn]
    for member, centre in centre_of.items():
        place = 'x="{:.0f}" y="{:.0f}" width="{}" height="{}"'.format(*centre - size / 2, *size)
        picture = picture_svg(classes.solutions[member].picture())
        parts.append(re.sub(r'width="\d+" height="\d+"', place, picture, count=1))
    return "\n".join([*parts, "</svg>\n"])


def _layout(members: list[int], links: list[Link]) -> Array:
    """Points whose distances follow those in the graph, and whose unit squares do not overlap.

    The layouts of networkx that do the first need scipy, and none does the second.
    """
    joined: nx.Graph[int] = nx.Graph((link.one, link.other) for link in links)
    joined.add_nodes_from(members)
    wanted = _LINK_LENGTH * nx.floyd_warshall_numpy(joined, members)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    points = np.random.default_rng(0).normal(size=(len(members), 2))
    for _ in range(_ROUNDS * (len(members) > 1)):  # stress majorisation
        apart = points[:, None] - points
        ideal = points + apart * (wanted / np.linalg.norm(apart, axis=2).clip(1e-9))[..., None]
        points = (weights[..., None] * ideal).sum(axis=1) / weights.sum(axis=1)[:, None]
    for _ in range(_ROUNDS):
        apart = points[:, None] - points
        gaps = np.abs(apart).max(axis=2).clip(1e-9)
        points += (apart * ((1 / gaps - 1).clip(0) / 2)[..., None]).sum(axis=1)
    return points


def _link(link: Link, start: Array, end: Array) -> tuple[str, str]:
    along = (end - start) / np.linalg.norm(end - start)
    aside = _BEND * (KINDS.index(link.kind) - 1) * np.array([-along[1], along[0]])
    middle, plan = (start + end) / 2, link.plan
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *middle + aside, *end)
    moves = f"{'' if plan.shortest else '≤'}{len(plan.moves)}" if plan and plan.reachable else "?"
    x, y = (middle + aside / 2).astype(int).tolist()
    disc = f'<circle cx="{x}" cy="{y}" r="10" fill="{css(theme.BACKGROUND)}"/>'
    return _line(path, link.kind), disc + _text(moves, x, y + 5, "middle")


def _line(path: str, kind: str) -> str:
    number = KINDS.index(kind)
    return (
        f'<path d="{path}" fill="none" stroke="{css(nth_colour(number))}" stroke-width="2" '
        f'stroke-dasharray="{_DASHES[number]}" stroke-linecap="round"/>'
    )


def _text(text: str, x: int, y: int, anchor: str = "start") -> str:
    return (
        f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{css(theme.CONTRAST)}">{text}</text>'
    )
