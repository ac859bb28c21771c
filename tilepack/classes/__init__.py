"""A board's solutions, and the simple changes that relate them."""
