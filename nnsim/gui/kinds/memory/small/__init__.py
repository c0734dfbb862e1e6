"""A network of a few neurons, drawn in full."""
