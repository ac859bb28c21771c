"""Choosing what happens next: runs and their strategies."""
