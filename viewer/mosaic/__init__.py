"""Sets too large for a run: laid along a front, or opened finished, and then explored."""
