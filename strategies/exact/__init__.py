"""Exact search on bit masks: covering, counting, sampling and planning."""
