"""The screen for tilings: the animated board, the panels around it, and recordings of them."""
