"""Draw a neural network, watch it think, and ask any number where it came from."""

__version__ = "0.1.0.dev0"
