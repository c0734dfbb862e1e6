"""Which pixels a tool covers."""

from itertools import pairwise

import numpy as np

from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.pixels import Pixels, Shape
from nnsim.gui.widgets.canvas.grid import Cell


def line(shape: Shape, start: Cell, end: Cell, width: int) -> Flags:
    """A round brush dragged straight, so that a fast stroke leaves no gaps."""
    offset = 0.0 if width % 2 else 0.5  # an even brush is centred on a corner
    covered = np.zeros(shape, bool)
    near = tuple(
        slice(max(min(ends) - width, 0), max(max(ends) + width, 0)) for ends in zip(start, end, strict=True)
    )
    rows, columns = np.arange(shape[0])[near[0], None], np.arange(shape[1])[near[1]]
    down, across = rows - start[0] - offset, columns - start[1] - offset
    rise, run = end[0] - start[0], end[1] - start[1]
    along = np.clip((down * rise + across * run) / (rise**2 + run**2 or 1), 0, 1)
    covered[near] = np.hypot(down - along * rise, across - along * run) <= width / 2 + 1e-9
    return covered


def rectangle(shape: Shape, start: Cell, end: Cell) -> Flags:
    (top, bottom), (left, right) = np.sort([start, end], axis=0).T
    rows, columns = np.indices(shape, sparse=True)
    return (top <= rows) & (rows <= bottom) & (left <= columns) & (columns <= right)


def spray(shape: Shape, start: Cell, end: Cell, width: int) -> Flags:
    return line(shape, start, end, 2 * width + 1) & (np.random.default_rng().random(shape) < 0.15)


def scribble(shape: Shape) -> Flags:
    """A zigzag across the middle, the same each time."""
    corners = [
        (int(shape[0] * (0.25 + 0.5 * (turn % 2))), int(shape[1] * (0.1 + 0.27 * turn))) for turn in range(4)
    ]
    width = max(1, min(shape) // 10)
    return np.any([line(shape, start, end, width) for start, end in pairwise(corners)], axis=0)


def flood(pixels: Pixels, start: Cell) -> Flags:
    """The pixels joined to `start` by their sides and of its colour, found a run of a row at a time."""
    same = np.pad(pixels == pixels[start], 1)
    runs = np.where(same, np.cumsum(~same).reshape(same.shape), 0)
    touching = same[1:] & same[:-1]
    neighbours: dict[int, set[int]] = {}
    for upper, lower in set(zip(runs[:-1][touching].tolist(), runs[1:][touching].tolist(), strict=True)):
        neighbours.setdefault(upper, set()).add(lower)
        neighbours.setdefault(lower, set()).add(upper)
    frontier = {int(runs[start[0] + 1, start[1] + 1])}
    reached: set[int] = set()
    while frontier:
        reached |= frontier
        frontier = {other for run in frontier for other in neighbours.get(run, ())} - reached
    return np.isin(runs[1:-1, 1:-1], list(reached))
