"""Undo and redo, for any game whose states are values. It needs no window."""

from collections import deque
from typing import Generic, TypeVar

from automata.support.errors import InputError

State = TypeVar("State")


class UndoHistory(Generic[State]):
    """The states before and after the present one, which the game itself holds."""

    def __init__(self, limit: int = 1000) -> None:
        self._past: deque[State] = deque(maxlen=limit)
        self._future: list[State] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, present: State) -> None:
        """Call this with the state that a change is about to replace."""
        self._past.append(present)
        self._future.clear()

    def undo(self, present: State) -> State:
        if not self._past:
            raise InputError("There is nothing to undo.")
        self._future.append(present)
        return self._past.pop()

    def redo(self, present: State) -> State:
        if not self._future:
            raise InputError("There is nothing to redo.")
        self._past.append(present)
        return self._future.pop()

    def keep_at_most(self, limit: int) -> None:
        """Forget the oldest states, for when states have become large."""
        self._past = deque(self._past, maxlen=limit)
