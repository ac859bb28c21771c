"""One good packing, where listing them all is hopeless."""
