"""The rules, as compiled functions over one flat state. Only they change that state."""
