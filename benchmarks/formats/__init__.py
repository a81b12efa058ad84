"""Does a text read the same from every file format? See docs/format-accuracy.md."""
