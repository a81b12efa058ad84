"""The scorer interfaces, the model folder and each kind of scorer."""
