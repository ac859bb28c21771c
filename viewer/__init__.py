"""Animation and input: a window with a screen for each game, and pictures as PNG and GIF."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
