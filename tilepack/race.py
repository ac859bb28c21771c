"""Methods that seek one solution take turns by work, not by time, so the same one always wins."""

import heapq
from collections.abc import Generator, Iterable
from typing import TypeVar

from tilepack.budget import Budget

Answer = TypeVar("Answer")

Method = Generator[int, None, Answer | None]
"""Every few milliseconds it yields the work that it has done in all. It returns its answer, or None
to give up. Whatever it yields first is a handicap: until the others have done as much, it costs
nothing, not even compiling."""

SECOND = 1 << 24
"""About a second's work, which is counted in nodes of the depth-first search."""


def race(methods: Iterable[Method[Answer]], budget: Budget) -> Answer | None:
    """The first answer, or None if all give up. Whichever has done least goes next.

    The budget is charged for the work that each of them has done.
    """
    queue, charged = [(0, place, method) for place, method in enumerate(methods)], 0
    while queue:
        done, place, method = heapq.heappop(queue)
        try:
            heapq.heappush(queue, (next(method), place, method))
        except StopIteration as end:
            answer: Answer | None = end.value
            if answer is not None:
                return answer
        budget.spend(done - charged)
        charged = done
    return None
