"""Long work, as a generator that yields its progress from 0 to 1 and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def part(work: Work[T], start: float, stop: float) -> Work[T]:
    """`work`, as the stretch of a larger job from `start` to `stop`."""
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            return end.value
        yield start + (stop - start) * progress


def finish(work: Work[T], report: Callable[[float], object] = float) -> T:
    while True:
        try:
            report(next(work))
        except StopIteration as end:
            return end.value
