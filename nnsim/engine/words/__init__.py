"""A Hopfield memory of words."""
