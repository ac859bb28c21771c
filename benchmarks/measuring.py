"""Interleaved rounds, C yardsticks and one way to print a result."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

ROUNDS = 5
ROOT = Path(__file__).parent.parent
PENTOMATA = [sys.executable, "-m", "pentomata"]


def interleaved(rounds: int = ROUNDS, **measures: Callable[[], float]) -> dict[str, list[float]]:
    """Take each measure once a round, so that all of them meet the same changes in load."""
    results: dict[str, list[float]] = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            results[name].append(measure())
    return results


def median_ratio(numerators: list[float], denominators: list[float]) -> float:
    return statistics.median(a / b for a, b in zip(numerators, denominators, strict=True))


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def wall_seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def yardstick_rate(name: str, *arguments: object, stdin: str = "") -> float:
    """The rate that a C yardstick prints."""
    return float(run_yardstick(name, *arguments, stdin=stdin)[0])


def run_yardstick(name: str, *arguments: object, stdin: str = "") -> list[str]:
    """The words that a C yardstick prints."""
    command = [_compiled(name), *map(str, arguments)]
    printed = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    return printed.stdout.split()


def report(label: str, value: float, unit: str, detail: str = "") -> None:
    print(f"  {label:<46}{value:>12,.2f} {unit:<9}{detail}".rstrip(), flush=True)


@cache
def _compiled(name: str) -> str:
    program = ROOT / "build" / name
    program.parent.mkdir(exist_ok=True)
    source = Path(__file__).with_name(f"{name}.c")
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-o", program, source, "-lm"], check=True)
    return str(program)
