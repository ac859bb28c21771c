"""Browsing the solutions of a board."""
