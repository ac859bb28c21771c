"""What exists and what can happen: shapes, tilings, the rules, and their text and pictures."""
