"""How fast events go by."""

import math
from dataclasses import dataclass

from automata.support.errors import InputError

STORY, FLAT_OUT = 0.0, math.inf
"""Any other speed is a number of events a second."""

EXPLAINED = 0.2
"""Slowly enough to follow the parts of a generation."""

SPEEDS = (1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, FLAT_OUT)

RATE_BY_HAND = 2.2

_HARDEST_BRAKING = 3  # any harder, and one beat could leap over the last events

_BEAT_SECONDS = 0.1
"""Faster than this, the board moves on in beats: more pictures would only be a flicker."""


@dataclass(frozen=True)
class Story:
    """A phase starts slowly, gathers speed, and slows down for its last events.

    The rate grows in proportion to the events that have passed, and falls in proportion to those
    that are left. So a phase's time grows with the logarithm of its length, up to a cap.
    """

    slowest: float = 1.8
    gathering: float = 0.3
    braking: float = 0.75
    most_seconds: float = 21
    descent_seconds: float = 10
    """The least time for a large board to lose most of its duplicates, which is the best part."""

    def rate(self, done: int, length: int | None) -> float:
        """Events a second. `length` is None if the end of the phase is not yet in sight."""
        if length is None:
            return self.slowest + 2 * self.gathering * done
        both = 1 / self.gathering + 1 / self.braking
        seconds = both * math.log(1 + length / both / self.slowest)
        haste = max(seconds / self.most_seconds, 1)
        braking = min(haste * self.braking, _HARDEST_BRAKING)
        gain = min(haste * self.gathering * done, braking * (length - 1 - done))
        return self.slowest + max(gain, 0)


WATCHING = Story()
RECORDING = Story(slowest=2.4, gathering=0.75, braking=1.3, most_seconds=12, descent_seconds=6)
BY_HAND = Story(slowest=4, gathering=1.2, braking=2.5, most_seconds=5)


class Metronome:
    """Turns time and a rate into whole events."""

    def __init__(self, rest: float = 0) -> None:
        """The first event is due after a rest of this many seconds."""
        self._owed, self._wait, self._resting = 1.0, rest, True

    def due(self, seconds: float, rate: float) -> int:
        self._wait -= seconds
        self._owed += 0 if self._resting else rate * seconds
        if self._wait > 1e-9 or self._owed < 1:
            return 0
        events, self._owed = divmod(self._owed, 1)
        self._wait, self._resting = _BEAT_SECONDS, False
        return int(events)


def transition_seconds(rate: float) -> float:
    """How long one picture takes to melt into the next."""
    return 0 if rate == FLAT_OUT else min(max(0.9 / rate, _BEAT_SECONDS), 0.55)


def parse_speed(speed: str | float) -> float:
    if speed in ("story", "max"):
        return STORY if speed == "story" else FLAT_OUT
    try:
        if 1 <= float(speed) <= 1e9:
            return float(speed)
    except (TypeError, ValueError):
        pass
    raise InputError(
        f"The speed must be story, max, or from 1 to 1e9 events a second, not {speed!r}."
    )


def next_speed(rate: float, faster: bool) -> float:
    if faster:
        return next((speed for speed in SPEEDS if speed > rate), FLAT_OUT)
    return next((speed for speed in reversed(SPEEDS) if speed < rate), SPEEDS[0])


def speed_name(speed: float) -> str:
    return {STORY: "Story", EXPLAINED: "Slowly", FLAT_OUT: "Flat out"}.get(
        speed, f"{speed:,.0f} / s"
    )
