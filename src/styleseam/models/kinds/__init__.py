"""One module for each kind of scorer, named as in `model.json`, with a `load(folder, settings)`."""
