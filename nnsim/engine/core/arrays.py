"""Names for the kinds of array."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]


@lru_cache(maxsize=32)
def ones(count: int) -> Floats:
    """Shared, so never written to. In a small array a product with it is the quickest sum."""
    return np.ones(count)
