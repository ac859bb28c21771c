"""One file for each strategy. A strategy chooses, and the rules change the board."""
