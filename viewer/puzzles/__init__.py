"""What the screens of the two edge-matching puzzles share."""
