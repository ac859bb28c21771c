"""A tiling as a picture: colours, outlines and SVG."""
