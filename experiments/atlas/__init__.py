"""The graph of all tilings of a board: its size, its components and its solutions."""
