"""Placing given pieces on a board: solving, counting, sampling and planning."""
