"""What every game shares: the window, its controls and dialogs, and an undo history."""
