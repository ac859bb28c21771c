"""What every later version must keep: the meaning of seeds, and the public names and flags.

`python -m tests.promises` adds whatever is new to data/promises.json. It changes no entry.
"""

import hashlib
import inspect
import json
import re
from itertools import islice

import typer.main

import pentomata
from pentomata.cli.app import app
from strategies.registry import BUILT_IN
from tests.reference import DATA

FILE = DATA / "promises.json"
HOLES = "#......#/......../......../......../......../......../......../#......#"
MANUAL = "".join(page.read_text("utf-8") for page in (DATA.parents[1] / "docs").glob("*.md"))
CODE_IN_MANUAL = re.findall(r"```python.*?```|`[^`\n]+`", MANUAL, re.S)
DOCUMENTED = set(re.findall(r"\w+", " ".join(CODE_IN_MANUAL)))

GOLDEN_RUNS = [
    *({"board": "6x10", "strategy": name} for name in BUILT_IN),
    {"board": "6x10", "strategy": "reform:pick=patch:tiles=3:freeze=yes"},
    {"board": "6x10", "strategy": "duplicates:keep=X"},
    {"board": "6x10", "strategy": "uniform", "start": "uniform"},
    {"board": HOLES, "strategy": "metropolis:t=0.4", "moves": "exchange"},
    {"board": "....../#.#.##/#.#.##", "strategy": "restart", "keep_going": True},
    {"board": "10x15", "strategy": "adaptive"},
    *(
        {"board": "6x10", "strategy": "uniform", "size": k, "keep_going": True}
        for k in (2, 3, 4, 6)
    ),
    *(
        {"board": "6x10", "strategy": "restart", "formation": formation}
        for formation in ("donor=any", "host=largest:fragile=PL:p=0.7", "donor=any:host=any")
    ),
    *({"board": "11x15", "strategy": name, "wrap": "torus"} for name in ("uniform", "wander")),
    *(
        {"board": "7x8", "strategy": name, "size": k, "keep_going": True}
        for name in ("uniform", "wander")
        for k in (7, 8)
    ),
    {"board": "6x10", "strategy": "organise", "limit": 100_000},
    {"board": "6x10", "strategy": "organise:shed=no", "limit": 100_000},
    {"board": "6x10", "strategy": "boltzmann:t=0.7:X=-1.5"},
    {"board": "hexominoes", "strategy": "balance", "limit": 100_000, "keep_going": True},
    {"board": "heptominoes", "strategy": "balance", "limit": 1_000_000},
    {"board": "6x10", "strategy": "local", "limit": 100_000},
    {"board": "12x15", "strategy": "local:sight=3:drift=0.9:t=0.5", "wrap": "torus"},
    {"board": "12x14", "strategy": "local:sight=1", "size": 7},
]


def golden_run(options):
    """The end of a run, and a digest of how it begins."""
    run = pentomata.Run(seed=2026, **{"limit": 200} | options)
    events = [(e.kind, e.step, [tile.squares for tile in e.tiles]) for e in islice(run, 2000)]
    digest = hashlib.sha256(json.dumps(events).encode()).hexdigest()[:16]
    run.finish()
    return f"{run.outcome} {run.steps} {run.defections} {run.tiling.line()} {digest}"


def interface():
    return {
        *_python_names(pentomata, "pentomata"),
        *_flags(typer.main.get_command(app), "pentomata"),
    }


def _python_names(thing, name):
    yield name
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from _python_names(getattr(thing, member), f"{name}.{member}")
        return
    if inspect.isclass(thing):
        if issubclass(thing, BaseException):
            return
        for member in {*dir(thing), *getattr(thing, "__dataclass_fields__", ())} - {*dir(tuple)}:
            if not member.startswith("_") and member in DOCUMENTED:
                yield from _python_names(getattr(thing, member, None), f"{name}.{member}")
    if inspect.isfunction(thing) or inspect.ismethod(thing) or thing is pentomata.Run:
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            yield f"{name}({'*' if each.kind == each.KEYWORD_ONLY else place}: {each.name})"


def _flags(command, name):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(subcommand, f"{name} {word}")


if __name__ == "__main__":
    old = json.loads(FILE.read_text()) if FILE.exists() else {"runs": {}, "interface": []}
    runs = {json.dumps(options): golden_run(options) for options in GOLDEN_RUNS} | old["runs"]
    promises = {"runs": runs, "interface": sorted(interface() | {*old["interface"]})}
    FILE.write_text(json.dumps(promises, indent=1) + "\n")
