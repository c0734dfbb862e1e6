"""Arrays of numbers as pictures in the theme's colours."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from nnsim.engine.core.arrays import Floats
from nnsim.gui.widgets.theme import theme

SHADES = 255


def channels(colours: Sequence[str]) -> Floats:
    """(colours, 3), from 0 to 255."""
    return np.array(
        [[each.red(), each.green(), each.blue()] for each in map(QColor, colours)], dtype=np.float32
    )


def mix(under: Floats, over: Floats, shares: Floats) -> Floats:
    """`shares` is (rows, columns), and the colours end in an axis of three channels."""
    return under + (over - under) * shares[..., None].astype(np.float32)


def shades(hues: Sequence[str], which: np.ndarray, shares: Floats) -> Floats:
    """Each cell is its share of the way from paper to one of `hues`. Looking up is faster than mixing."""
    levels = (SHADES * shares + 0.5).astype(np.intp)
    return _ramps(theme().paper, *hues).take(which * (SHADES + 1) + levels, axis=0, mode="clip")


@cache
def _ramps(paper: str, *hues: str) -> Floats:
    ramps = mix(channels([paper]), channels(hues)[:, None], np.linspace(0, 1, SHADES + 1))
    return ramps.reshape(-1, 3)


def signed_colours(values: Floats, depth: float = 0.9) -> Floats:
    """From the negative colour at −1, through paper, to the positive colour at 1."""
    return shades([theme().negative, theme().positive], values >= 0, depth * np.minimum(np.abs(values), 1))


def as_image(colours: Floats) -> QImage:
    """`colours` is (rows, columns, 3), with the top row first."""
    pixels = np.ascontiguousarray(colours, dtype=np.uint8)
    rows, columns, _ = pixels.shape
    return QImage(pixels.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888).copy()
