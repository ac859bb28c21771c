"""Pictures and films as files. None of this needs a display."""
