"""Counting and sampling solutions without listing them."""
