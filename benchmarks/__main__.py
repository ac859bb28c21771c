"""`python -m benchmarks [NAME...]` runs each `bench_NAME.py`, or those named."""

import importlib
import platform
import sys
from pathlib import Path

import numba

from automata.cores import available_cores

if __name__ == "__main__":
    names = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    if unknown := set(sys.argv[1:]) - set(names):
        sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(sorted(names))}.")
    print(
        f"{platform.system()} {platform.machine()}, {available_cores()} cores, "
        f"Python {platform.python_version()}, numba {numba.__version__}"
    )
    for name in sys.argv[1:] or sorted(names):
        benchmark = importlib.import_module(f"benchmarks.bench_{name}")
        print(f"\n{benchmark.__doc__}", flush=True)
        benchmark.main()
