"""The generations at which a run notes its counts: evenly spread on a logarithmic axis."""

from bisect import bisect_right

_MARKS = [*range(16), *(n << doublings for doublings in range(1, 60) for n in range(8, 16))]


def marks(limit: int = _MARKS[-1]) -> list[int]:
    """Each generation up to 16, and then eight to a doubling."""
    return _MARKS[: bisect_right(_MARKS, limit)]
