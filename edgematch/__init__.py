"""Edge-matching puzzles: Eternity II and its kin, and Pipes."""
