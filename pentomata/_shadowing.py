"""Our other packages have generic names, which a user's own file can hide."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGES = ("automata", "tilepack", "strategies", "edgematch", "experiments", "viewer")


def check_nothing_hides_our_packages() -> None:
    for package in _PACKAGES:
        spec = find_spec(package)
        ours = Path(__file__).resolve().parent.parent / package / "__init__.py"
        if spec and spec.origin and Path(spec.origin).resolve() != ours:
            raise ImportError(
                f"{spec.origin} hides Pentomata's own package {package!r}; rename it, or start "
                "Python from another folder."
            )
