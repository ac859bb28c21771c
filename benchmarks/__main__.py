"""`python -m benchmarks [NAME...]` runs each `bench_NAME.py`, or those named."""

import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from automata.support.cores import available_cores

# Each has a process of its own, since a command's peak memory starts at that of its parent.
_RUN = "import benchmarks.bench_{} as it; print(); print(it.__doc__, flush=True); it.main()"

if __name__ == "__main__":
    names = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    if unknown := set(sys.argv[1:]) - set(names):
        sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(sorted(names))}.")
    print(
        f"{platform.system()} {platform.machine()}, {available_cores()} cores, "
        f"Python {platform.python_version()}, numba {version('numba')}",
        flush=True,
    )
    for name in sys.argv[1:] or sorted(names):
        subprocess.run([sys.executable, "-c", _RUN.format(name)], check=True)
