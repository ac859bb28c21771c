"""Eternity II style puzzles: square pieces whose colours must agree with their neighbours."""
