"""From a shape to boards that look like it, and whose area, colouring and holes suit a kit."""

NAMES = ("heart", "circle", "ring", "star", "diamond", "rectangle")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp")
