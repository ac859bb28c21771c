"""Pictures and films as files. Only `recorder` needs a window."""
