"""What stands beside a board: the shapes, the chart, the cuts of a pair and the score."""
