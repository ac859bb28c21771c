"""The menu from which everything else is reached, and the rules in pictures."""
