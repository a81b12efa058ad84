"""One module for each recipe of `styleseam train`, with a `train(request)`."""
