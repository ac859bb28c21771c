"""The parts of `balance`: what it remembers, where it works, and how much each shape appeals."""
