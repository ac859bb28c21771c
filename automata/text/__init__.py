"""A tiling as plain text: read in any of the ways that people save one, written in one."""
