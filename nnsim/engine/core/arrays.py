"""Names for the kinds of array, and quick ways with small ones."""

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


@lru_cache(maxsize=32)
def scalar(value: float) -> Floats:
    """Shared, so never written to. numpy multiplies by an array sooner than by a float."""
    return np.array(value)
