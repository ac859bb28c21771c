"""The exhaustive depth-first search, shared among cores and saved as it goes."""
