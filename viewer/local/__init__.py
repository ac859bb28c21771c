"""Local rules, under which all tiles act at once: from sixty squares to sixteen million."""
