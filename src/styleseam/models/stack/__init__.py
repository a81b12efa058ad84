"""The parts of a `stack` model: a frozen encoder, features of its vectors, and trees."""
