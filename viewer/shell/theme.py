"""The colours and the motion of the controls."""

from automata.picture.palette import Colour

PANEL: Colour = (26, 30, 43)
CONTROL: Colour = (40, 46, 64)
LINE: Colour = (58, 66, 90)
TEXT: Colour = (234, 238, 248)
MUTED: Colour = (150, 159, 184)
DISABLED: Colour = (100, 109, 134)
ACCENT: Colour = (102, 200, 253)
WARNING: Colour = (255, 176, 74)
GOOD: Colour = (126, 226, 168)


def eased(share: float) -> float:
    """Motion that starts briskly and comes gently to rest, for a share from 0 to 1."""
    share = min(max(share, 0), 1)
    return 1 - (1 - share) ** 3 * (1 + 3 * share)
