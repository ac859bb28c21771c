"""`python -m pentomata`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python puts the current folder first, where a user's strategies.py would hide our package.
    if Path(sys.path[0]).resolve() != Path(__file__).resolve().parent.parent:
        sys.path.append(sys.path.pop(0))

    from pentomata.cli import main

    main()
