"""The synchronous automaton: all restless tiles bid at once, each by what lies near it."""
