"""Training the `prose` model."""
