"""Icons, drawn as strokes on a grid of 24 by 24."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame

from automata.picture.palette import Colour


def _arc(x: float, y: float, radius: float, start: int, end: int) -> str:
    angles = (math.radians(start + (end - start) * share / 24) for share in range(25))
    return " ".join(f"{x + radius * math.cos(a)},{y + radius * math.sin(a)}" for a in angles)


def _box(x: float, y: float, side: float) -> str:
    return f"{x},{y} {x + side},{y} {x + side},{y + side} {x},{y + side} {x},{y}"


# Strokes are set apart by "|". One that starts with "*" is filled.
_STROKES = {
    "play": "*8,5 19,12 8,19 8,5",
    "pause": "*7,5 9,5 9,19 7,19 7,5|*15,5 17,5 17,19 15,19 15,5",
    "step": "*6,6 14,12 6,18 6,6|18,6 18,18",
    "back": "*18,6 10,12 18,18 18,6|6,6 6,18",
    "restart": f"{_arc(12, 12, 8, 210, 520)}|4,3.5 4.5,8.5 9.5,8",
    "dice": f"{_box(4, 4, 16)}|8.5,8.5|15.5,8.5|12,12|8.5,15.5|15.5,15.5",
    "minus": "6,12 18,12",
    "plus": "6,12 18,12|12,6 12,18",
    "close": "6,6 18,18|18,6 6,18",
    "undo": f"9,4 4,9 9,14|4,9 {_arc(14.5, 14.5, 5.5, -90, 90)} 10,20",
    "redo": f"15,4 20,9 15,14|20,9 {_arc(9.5, 14.5, 5.5, 270, 90)} 14,20",
    "expand": "4,9 4,4 9,4|15,4 20,4 20,9|20,15 20,20 15,20|9,20 4,20 4,15",
    "fit": f"{_box(4, 4, 16)}|*{_box(10, 10, 4)}",
    "zoom in": f"{_arc(10.5, 10.5, 7, 45, 405)} 21,21|7.5,10.5 13.5,10.5|10.5,7.5 10.5,13.5",
    "zoom out": f"{_arc(10.5, 10.5, 7, 45, 405)} 21,21|7.5,10.5 13.5,10.5",
    "help": f"{_arc(12, 8.5, 4.5, 180, 420)} 12,14 12,15.5|12,20",
    "open": "3,19 3,5 9,5 11,8 21,8 21,19 3,19",
    "save": "12,4 12,15|7,10.5 12,15.5 17,10.5|4,17 4,20 20,20 20,17",
    "command": "5,7 10,12 5,17|13,18 19,18",
    "select": "6,4 19,11.5 13,13.5 10,19.5 6,4",
    "dissolve": "|".join(_box(x, y, 5) for x, y in ((4, 5), (14, 3), (5, 15), (15, 14))),
    "copies": f"{_box(9, 9, 11)}|5,15 4,15 4,4 15,4 15,5",
    "freeze": "12,3 12,21|4.2,7.5 19.8,16.5|4.2,16.5 19.8,7.5|9,4 12,7 15,4|9,20 12,17 15,20",
    "thaw": f"12,3 {_arc(12, 14.5, 6.5, -35, 215)} 12,3",
    "form": "4,4 12,4 12,12 20,12 20,20 4,20 4,4",
    "wander": f"3,20 {_arc(8, 12, 3, 180, 360)} {_arc(14, 16, 3, 180, 0)} 17,12|*{_box(15, 4, 4)}",
    "draw": "4,20 5,15 16,4 20,8 9,19 4,20|13.5,6.5 17.5,10.5",
    "hint": f"9,17 {_arc(12, 9.5, 6.5, 130, 410)} 15,17 9,17|10,21 14,21",
    "plan": "4,6 10,12 4,18|13,6 19,12 13,18",
    "menu": "4,6 20,6|4,12 20,12|4,18 20,18",
    "theme": f"{_arc(12, 12, 8, 0, 360)}|*{_arc(12, 12, 8, -90, 90)} 12,4",
    "file": "5,3 14,3 19,8 19,21 5,21 5,3|9,13 15,13|9,17 15,17",
    "up": "12,20 12,5|6,11 12,5 18,11",
    "left": "15,5 8,12 15,19",
    "right": "9,5 16,12 9,19",
    "rules": f"{_arc(12, 12, 9, 0, 360)}|12,11 12,17|12,7.3",
    "gallery": "|".join(_box(x, y, 6) for x in (4, 14) for y in (4, 14)),
    "race": "5,21 5,4 19,4 16,8.5 19,13 5,13",
    "check": "4,13 9.5,18.5 20,6",
    "turn": f"{_arc(12, 12, 8, -30, -340)}|20,3.5 19.5,8.5 14.5,8",
    "flip": "12,3 12,21|8,7 3,17 8,17 8,7|*16,7 21,17 16,17 16,7",
    "clear": "4,7 20,7|9,7 9,4 15,4 15,7|6,7 7,20 17,20 18,7",
    "trophy": f"7,4 17,4 {_arc(12, 9, 5, 0, 180)} 7,4|12,14 12,20|8,20 16,20|7,6 3,6 4,10 7,11"
    "|17,6 21,6 20,10 17,11",
    "join": "3,4 11,4 11,12 3,12 3,4|13,12 21,12 21,20 13,20 13,12|11,8 17,8 17,12",
    "place": "12,3 12,11|8.5,8 12,11.5 15.5,8|4,15 20,15 20,21 4,21 4,15",
    "fill": f"{_box(3, 3, 18)}|*{_box(8, 8, 8)}",
    "list": "4,6|9,6 20,6|4,12|9,12 20,12|4,18|9,18 20,18",
    "glints": "6,13.2 13.2,6|10.8,18 18,10.8",
    "swap": "4,8 19,8|15,4 19,8 15,12|20,16 5,16|9,12 5,16 9,20",
}
_ZOOM = 8


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour, width: float = 2.1) -> pygame.Surface:
    large = pygame.Surface((24 * _ZOOM, 24 * _ZOOM), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for stroke in _STROKES[name].split("|"):
        pairs = (point.split(",") for point in stroke.lstrip("*").split())
        points = [pygame.Vector2(float(x), float(y)) * _ZOOM for x, y in pairs]
        if stroke.startswith("*"):
            pygame.draw.polygon(large, colour, points)
        for start, end in pairwise([points[0], *points]):
            dabs = int(start.distance_to(end)) // 2 + 1
            for dab in range(dabs + 1):
                pygame.draw.circle(large, colour, start.lerp(end, dab / dabs), _ZOOM * width / 2)
    return pygame.transform.smoothscale(large, (size, size))
