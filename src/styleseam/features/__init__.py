"""Measurements of style, as arrays."""
