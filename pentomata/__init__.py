"""Pentomata: squares organise themselves into the 12 pentominoes.

>>> import pentomata
>>> pentomata.Run("6x10", seed=7).finish().tiling.distinct
12

The names in `__all__` are the public API. Each is imported when it is first used.
"""

import importlib
from typing import TYPE_CHECKING, Any

from pentomata._shadowing import check_nothing_hides_our_packages

if TYPE_CHECKING:
    from automata.model.events import Event as Event
    from automata.model.moves import Move as Move, Pair as Pair
    from automata.model.tiling import Tile as Tile, Tiling as Tiling
    from automata.support.errors import (
        InputError as InputError,
        PentomataError as PentomataError,
        StrategyError as StrategyError,
        Stuck as Stuck,
    )
    from automata.text.reading import read_board as read_board
    from experiments.atlas.api import (
        atlas as atlas,
        solution_graph as solution_graph,
        tiling_graph as tiling_graph,
    )
    from experiments.atlas.survey import Atlas as Atlas
    from experiments.batch.api import batch as batch, read_batch as read_batch
    from pentomata import edges as edges, pipes as pipes
    from pentomata.saving import save as save
    from pentomata.watching import watch as watch
    from strategies.base import Strategy as Strategy
    from strategies.custom.fast import FastStrategy as FastStrategy
    from strategies.custom.local_rule import LocalRule as LocalRule
    from strategies.running.run import Run as Run, Snapshot as Snapshot
    from tilepack.api import best as best, count as count, estimate as estimate, solve as solve
    from tilepack.fit.fitting import Fit as Fit, fit as fit
    from tilepack.plan.planning import Plan as Plan, plan as plan
    from tilepack.puzzle.packing import Packing as Packing

_NAMES_BY_MODULE = {
    "automata.support.errors": "InputError PentomataError StrategyError Stuck",
    "automata.model.events": "Event",
    "automata.model.moves": "Move Pair",
    "automata.text.reading": "read_board",
    "automata.model.tiling": "Tile Tiling",
    "experiments.atlas.api": "atlas solution_graph tiling_graph",
    "experiments.atlas.survey": "Atlas",
    "experiments.batch.api": "batch read_batch",
    "pentomata.saving": "save",
    "pentomata.watching": "watch",
    "strategies.base": "Strategy",
    "tilepack.puzzle.packing": "Packing",
    "tilepack.plan.planning": "Plan plan",
    "strategies.custom.fast": "FastStrategy",
    "tilepack.fit.fitting": "Fit fit",
    "strategies.custom.local_rule": "LocalRule",
    "strategies.running.run": "Run Snapshot",
    "tilepack.api": "best count estimate solve",
}
__all__ = sorted(["edges", "pipes", *" ".join(_NAMES_BY_MODULE.values()).split()])


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("automata.support.version").VERSION
    if name in ("edges", "pipes"):
        return importlib.import_module(f"pentomata.{name}")
    for module, names in _NAMES_BY_MODULE.items():
        if name in names.split():
            check_nothing_hides_our_packages()
            globals()[name] = getattr(importlib.import_module(module), name)
            return globals()[name]
    raise AttributeError(f"module 'pentomata' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
