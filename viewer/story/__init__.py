"""Playing, rewinding and editing a run. Nothing here needs a window, or holds a rule."""
