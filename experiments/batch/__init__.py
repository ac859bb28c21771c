"""Batches: many runs on many cores, kept in a folder that survives being killed."""
