"""What is derived from the tile size, once, so that no rule has to search."""
