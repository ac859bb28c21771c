"""A board and its pieces as a puzzle, with its symmetries and what rules it out at once."""
