"""Sequences of pair moves that lead from one tiling to another."""
