"""Strategies side by side, with one start, one clock and one chart."""
