"""How well some columns account for another."""

import numpy as np

from nnsim.engine.core.arrays import Floats

MOST_ROWS_FITTED = 2_000


def explained_share(inputs: Floats, y: Floats) -> float:
    """The share of y's variance that a linear fit explains, less twice what chance would.

    `inputs` is (rows, inputs). Rows with a gap are passed over.
    """
    rows = np.flatnonzero(np.isfinite(inputs).all(axis=1) & np.isfinite(y))
    rows = rows[:: len(rows) // MOST_ROWS_FITTED + 1]
    spare = len(rows) - inputs.shape[1] - 1
    if spare < 3 or y[rows].var() < 1e-100:
        return 0.0
    x, y = inputs[rows] - inputs[rows].mean(axis=0), y[rows] - y[rows].mean()
    x /= np.maximum(np.abs(x).max(axis=0), 1e-100)
    left = y - x @ np.linalg.lstsq(x, y)[0]
    return float(1 - left.var() / y.var() * (len(y) / spare) ** 2)
