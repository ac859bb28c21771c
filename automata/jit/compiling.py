"""Whether a wait is for the compiler, so that the window blames it only then."""

from typing import Any

from numba.core import event


class _Listener(event.Listener):  # type: ignore[misc]
    depth = 0

    def on_start(self, _: Any) -> None:
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1


_listener = _Listener()
event.register("numba:compile", _listener)


def is_compiling() -> bool:
    return _listener.depth > 0
