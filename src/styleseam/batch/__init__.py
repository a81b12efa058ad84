"""Many documents at once, on local processes or Ray."""
