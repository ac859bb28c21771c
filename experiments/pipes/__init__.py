"""The Pipes benchmark: both methods count the solutions of the same random puzzles."""
