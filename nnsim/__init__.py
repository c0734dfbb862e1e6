"""Draw a neural network, watch it think, and ask any number where it came from."""

import os

# Our matrices are small, and idle BLAS threads spin on the cores that the window needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__version__ = "0.2.0.dev0"
