"""Puzzles for a person: challenges, and what goes on a worksheet."""
