"""The features of the `stylometry` recipe: team stylospies, PAN 2025."""
