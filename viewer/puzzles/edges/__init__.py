"""The screen for playing Eternity II style puzzles."""
