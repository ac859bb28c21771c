"""The screen for playing Pipes."""
