"""Worksheets and cut files. Lengths are in millimetres, from the top left corner."""
