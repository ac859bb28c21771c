"""Small helpers that know nothing of tiles."""
