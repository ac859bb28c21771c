"""Figures computed by programs that share no code with Pentomata."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"
REFERENCE = json.loads((DATA / "reference.json").read_text(encoding="utf-8"))
FIGURES = REFERENCE["article_figures"]
