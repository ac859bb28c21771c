"""What exists, as plain values: shapes, tilings, moves, events and the rules in force."""
