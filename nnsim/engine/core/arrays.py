"""Names for the kinds of array, and quick ways with small ones."""

import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
F = TypeVar("F", bound=Callable[..., Any])


@lru_cache(maxsize=32)
def ones(count: int) -> Floats:
    """Shared, so never written to. In a small array a product with it is the quickest sum."""
    return np.ones(count)


@lru_cache(maxsize=32)
def scalar(value: float) -> Floats:
    """Shared, so never written to. numpy multiplies by an array sooner than by a float."""
    return np.array(value)


def largest_first(values: Floats, count: int) -> Indexes:
    """The places of the `count` values that are furthest from 0. Of equals, the earliest wins."""
    sizes = abs(values)
    # The largest of a sample are no larger than the largest of all, so they rule most values out.
    sample = sizes[:: max(1, math.isqrt(len(sizes) // (count or 1)))]
    places = np.flatnonzero(~(sizes < np.sort(sample)[-count:].min(initial=np.inf)))
    places = places[~(sizes[places] < np.sort(sizes[places])[-count:].min(initial=np.inf))]
    return places[np.argsort(-sizes[places], kind="stable")[:count]]


class _Same:
    """An array as a key, by identity."""

    def __init__(self, array: np.ndarray) -> None:
        self.array = array

    def __hash__(self) -> int:
        return id(self.array)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.array is self.array


def cache_last_two(function: F) -> F:
    """For large results that follow from immutable arguments. Arrays count as the same by identity.

    A result kept on its object would stay for as long as that is in the undo history. Two serve one undo.
    """

    @lru_cache(maxsize=2)
    def cached(*keys: object) -> object:
        return function(*(each.array if isinstance(each, _Same) else each for each in keys))

    @wraps(function, updated=())
    def call(*arguments: object) -> object:
        return cached(*(_Same(each) if isinstance(each, np.ndarray) else each for each in arguments))

    return call  # type: ignore[return-value]
