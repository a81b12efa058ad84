"""The steps of the `stack` recipe."""
