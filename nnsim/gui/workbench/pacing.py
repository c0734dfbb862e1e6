"""Keeps the slower parts of a workbench from holding back the stage during a fast run."""

from collections.abc import Callable
from time import perf_counter

MOST_SHARE = 0.3  # of the window's time, for any one part


class Throttle:
    """Draws a part no more often than every `seconds`, and less often if drawing it is slow."""

    def __init__(self, draw: Callable[[], None], seconds: float = 0.0) -> None:
        self._draw, self._seconds = draw, seconds
        self.due_at = self._last_cost = 0.0

    def postpone(self) -> None:
        self.due_at = perf_counter() + self._seconds

    def draw_if_due(self) -> None:
        if (began := perf_counter()) < self.due_at:
            return
        self._draw()
        cost = perf_counter() - began
        # The lesser of two, since one may have been interrupted by another process.
        self.due_at = began + max(self._seconds, min(cost, self._last_cost) / MOST_SHARE)
        self._last_cost = cost
