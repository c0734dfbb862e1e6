"""Tables whose columns are the pixels of a square picture."""

import math
import re
from collections.abc import Sequence

import numpy as np

from nnsim.data.tables.columns import Column

MOST_PICTURES_EXAMINED = 200


def picture_side(columns: Sequence[Column]) -> int:
    """The side of the square picture that the columns could be, or 0."""
    side = math.isqrt(len(columns))
    fits = side >= 3 and side**2 == len(columns) and all(each.kind == "number" for each in columns)
    return side if fits else 0


def look_like_pixels(columns: Sequence[Column]) -> bool:
    """A square number of columns that are called pixels, or that hold shades with much blank paper."""
    side = picture_side(columns)
    if side and all(re.match(r"(?i)pixel|px|像素|\d+x\d+$", each.name) for each in columns):
        return True
    if side < 8:
        return False
    shades = _shades(columns)
    in_range = np.isin(shades, np.arange(256)).all() or ((shades >= 0) & (shades <= 1)).all()
    shades = np.abs(shades - _paper(shades))
    if not in_range or (shades == 0).mean() < 0.3:
        return False
    # Unlike answers in a survey, pixels are darker in the middle than round the edge.
    mean = shades.mean(axis=1).reshape(side, side)
    return bool(mean[1:-1, 1:-1].mean() > 2 * mean[:, [0, -1]].mean())


def label_beside_pixels(columns: Sequence[Column]) -> int | None:
    """The first column or the last, if all the others are a picture."""
    rest = {0: columns[1:], len(columns) - 1: columns[:-1]}
    ends = [rank for rank, others in rest.items() if look_like_pixels(others)]

    def blankness(rank: int) -> float:
        """Shifted by one pixel a picture is still a picture, but its corner is blank and a label is not."""
        return float((_shades([columns[rank]]) == _paper(_shades(rest[rank]))).mean())

    return min(reversed(ends), key=blankness, default=None)


def _paper(shades: np.ndarray) -> float:
    """Blank paper is 0, or in a picture with light paper the highest shade."""
    highest = float(shades.max())
    return highest if (shades == highest).sum() > (shades == 0).sum() else 0.0


def _shades(columns: Sequence[Column]) -> np.ndarray:
    """(pixels, pictures), from all along the table."""
    step = len(columns[0].cells.texts) // MOST_PICTURES_EXAMINED + 1
    return np.array([each.cells.numbers[::step] for each in columns])
