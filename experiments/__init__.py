"""Measuring: batches, statistics, reports and the atlas."""
