"""What the mouse does on the board: selecting, carrying a piece, drawing and pair moves."""
