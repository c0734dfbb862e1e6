"""A run's error or energy over time, in bounded memory."""

import math
from array import array
from bisect import bisect_left

import numpy as np
from numpy.typing import ArrayLike

from nnsim.engine.core.arrays import Floats

BUCKETS = 10_000


def envelope(x: Floats, y: Floats, buckets: int) -> tuple[Floats, Floats]:
    """The two ends, and the lowest and highest point in each of `buckets` equal spans of x."""
    if len(x) <= 2 * buckets:
        return x, y
    starts = np.searchsorted(x, np.linspace(x[0], x[-1], buckets, endpoint=False))
    starts = starts[np.diff(starts, prepend=-1) > 0]
    sizes = np.diff(starts, append=len(x))
    kept = np.zeros(len(x), dtype=bool)
    kept[[0, -1]] = True
    for extreme in (np.minimum, np.maximum):
        hits = np.flatnonzero(y == np.repeat(extreme.reduceat(y, starts), sizes))
        kept[hits[np.searchsorted(hits, starts)]] = True
    return x[kept], y[kept]


class Curve:
    """Points with rising x. Thinning drops points but never alters one, so each is an exact value."""

    def __init__(self, x: ArrayLike = (), y: ArrayLike = ()) -> None:
        self._hold(x, y)

    def __len__(self) -> int:
        return len(self._x)

    @property
    def end(self) -> float:
        return self._x[-1] if self._x else -math.inf

    def points(self) -> tuple[Floats, Floats]:
        return np.array(self._x), np.array(self._y)

    def add(self, x: float, y: float) -> None:
        """Points that are not past the end are ignored: a replay reports them again."""
        if x <= self.end:
            return
        self._x.append(x)
        self._y.append(y)
        self._thin()

    def extend(self, x: Floats, y: Floats) -> None:
        """Like `add` for each point. x never falls."""
        end = self.end
        new = x > np.maximum(np.concatenate([[end], x[:-1]]), end)
        self._x.frombytes(x[new].tobytes())
        self._y.frombytes(y[new].tobytes())
        self._thin()

    def cut(self, x: float) -> None:
        """Forget the points at or after x."""
        index = bisect_left(self._x, x)
        del self._x[index:], self._y[index:]

    def copy(self) -> "Curve":
        return Curve(self._x, self._y)

    def _thin(self) -> None:
        if len(self._x) > 3 * BUCKETS:
            self._hold(*envelope(*self.points(), BUCKETS))

    def _hold(self, x: ArrayLike, y: ArrayLike) -> None:
        self._x = array("d", np.asarray(x, dtype=float).tobytes())
        self._y = array("d", np.asarray(y, dtype=float).tobytes())
