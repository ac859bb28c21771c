"""What runs a strategy: one run, or a series of them."""
