"""The buttons and keys of the screen, and the bars that hold them."""
