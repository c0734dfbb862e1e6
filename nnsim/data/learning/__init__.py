"""A table made ready to learn from: its split, its preparation and its scores."""
