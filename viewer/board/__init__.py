"""A board of tiles in motion, for any screen or recording."""
