"""Pixels: tiles, their edges, seams and type. It knows no screen."""
