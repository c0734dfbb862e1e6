"""Target leakage: columns that are the target in disguise. As inputs they would give the answer away."""

from collections.abc import Sequence
from itertools import product
from string import digits

import numpy as np

from nnsim.data.tables.columns import Column
from nnsim.data.tables.targets import Target, indicator
from nnsim.engine.core.arrays import Floats

FEWEST_ROWS = 8  # In fewer, two columns may agree by chance.
FEWEST_AMOUNTS = 5
ROWS_TRIED_FIRST = 200


def disguises(columns: Sequence[Column], targets: Sequence[Target]) -> list[Column]:
    columns = [each for each in columns if each.kind != "sequence"]
    found = []
    for target in targets:
        labelled = np.flatnonzero(np.isfinite(target.values))
        found += [each.name for each in columns if _is_disguise(each, target, labelled)]
        found += _indicators_of_classes(columns, target, labelled)
    return [each for each in columns if each.name in found and not _is_a_reading(each, columns, targets[0])]


def _is_a_reading(column: Column, columns: Sequence[Column], target: Target) -> bool:
    """Band 2 of a spectrum, known for the rows to predict, is a measurement however well it fits."""
    stem, unlabelled = column.name.rstrip(digits), np.isnan(target.values)
    series = sum(each.name != stem and each.name.rstrip(digits) == stem for each in columns)
    measured = column.titled and column.kind == "number" and not target.classes and series > 2
    return bool(measured and unlabelled.any() and not column.gaps[unlabelled].any())


def _is_disguise(column: Column, target: Target, labelled: np.ndarray) -> bool:
    rows = labelled[~column.gaps[labelled]]
    if len(rows) < max(FEWEST_ROWS, len(labelled) / 2):
        return False
    x, y = column.values[rows], target.values[rows]
    if target.classes or column.kind == "category":
        few = slice(ROWS_TRIED_FIRST)
        return _is_one_to_one(x[few], y[few]) and _is_one_to_one(x, y) and 1 < len(set(y)) <= len(y) / 2
    return _is_linear_map(x, y)


def _is_one_to_one(x: np.ndarray, y: np.ndarray) -> bool:
    first, second = x.tolist(), y.tolist()
    return len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=True)))


def _indicators_of_classes(columns: Sequence[Column], target: Target, labelled: np.ndarray) -> list[str]:
    """0/1 columns that between them spell out the class. One that marks a single class merely predicts."""
    if len(target.classes) < 3 or len(labelled) < max(FEWEST_ROWS, 2 * len(target.classes)):
        return []
    codes, marked = target.values[labelled], {}
    for column in columns:
        if (ones := indicator(column)) is not None:
            code = codes[np.argmax(ones[labelled] == 1)]
            if np.array_equal(ones[labelled], codes == code):
                marked[column.name] = code
    return list(marked) if len(set(marked.values())) >= len(target.classes) - 1 else []


def _is_linear_map(x: Floats, y: Floats) -> bool:
    """Whether x = ay + b for some a and b, but for the rounding of the digits that were printed."""
    if min(x.std(), y.std()) < 1e-100:
        return False
    u, v = (x - x.mean()) / x.std(), (y - y.mean()) / y.std()
    correlation = float(np.mean(u * v))
    if abs(correlation) < 0.95 or min(len(np.unique(x)), len(np.unique(y))) < FEWEST_AMOUNTS:
        return False
    left = float((u - correlation * v).std())
    # Single precision is as fine as many programs calculate.
    finest = 2e-7 * (np.abs(x) / x.std() + np.abs(y) / y.std())
    # Either column may be exact as it is printed, as a count is.
    for own, other in product((0 * x, _rounding(x) / x.std()), (0 * y, _rounding(y) / y.std())):
        # Coarse columns would fit almost any line, unless many rows bear it out.
        telling = np.median(own + other) <= min(0.3, len(x) / 200)
        # Rounding spreads its errors evenly. Smaller ones are the noise of a real measurement.
        rounded = left >= 0.6 * np.sqrt(np.mean(own**2 + other**2) / 3)
        if telling and rounded and _fits_line(u, v, correlation, 1.001 * (own + other) + finest):
            return True
    return False


def _fits_line(u: Floats, v: Floats, correlation: float, slack: Floats) -> bool:
    """Whether u = av + b to within each row's `slack`, for standardised u and v."""

    def misfit(slope: float) -> float:
        """At most 0 if a line of this slope passes within the slack of every row."""
        return float((u - slope * v - slack).max() - (u - slope * v + slack).min())

    low, high = correlation - 0.2, correlation + 0.2
    for _ in range(60):  # The misfit is convex, so a ternary search finds its least.
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if misfit(left) < misfit(right) else (left, high)
    return misfit(low) <= 0


def _rounding(x: Floats) -> Floats:
    """How far each number may be from its true value, if all were rounded to the same places or figures."""
    sizes = 10 ** np.floor(np.log10(np.maximum(np.abs(x), 1e-100)))

    def coarsest(scales: Floats | float) -> Floats | float:
        steps = (scales * 10.0**-places for places in range(9))
        fits = (step for step in steps if np.abs(x / step - np.round(x / step)).max() < 1e-6)
        return next(fits, 0.0)

    return np.broadcast_to(np.maximum(coarsest(sizes.max()), coarsest(sizes)) / 2, x.shape)
