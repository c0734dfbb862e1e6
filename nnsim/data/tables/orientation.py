"""Tables that have a column for each sample, and a row for each measurement."""

import re
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from nnsim.data.tables import dates
from nnsim.data.tables.cells import is_gap, spelling
from nnsim.data.tables.layout import Line
from nnsim.data.tables.likely_targets import TARGET_NAMES
from nnsim.data.tables.quantities import is_number, to_number
from nnsim.data.tables.table import Table

FEWEST_SAMPLES = 5
MOST_COLUMNS_EXAMINED = 60
FEW_ROWS = 15


def transpose(lines: Sequence[Line]) -> list[Line]:
    """A line is then numbered by its column in the file. Titles, which fill one cell, are dropped."""
    rows = [cells for _, cells in lines if sum(map(bool, cells)) > 1]
    return list(enumerate(map(list, zip_longest(*rows, fillvalue="")), start=1))


def is_transposed(rows: Sequence[list[str]]) -> bool:
    """Whether a file's first rows each begin with a name, and show that the samples run across."""
    rows = [row for row in rows if sum(map(bool, row)) > 1]
    if len(rows) < 2 or min(map(len, rows)) <= FEWEST_SAMPLES:
        return False
    names, body = [row[0] for row in rows], [row[1 : MOST_COLUMNS_EXAMINED + 1] for row in rows]
    if len(set(names)) < len(names) or any(map(is_number, names[1:])) or _are_times(names[1:]):
        return False
    numeric = [all(is_number(cell) or is_gap(cell) for cell in row) for row in body]
    labels = [not numbers and _are_labels(row) for row, numbers in zip(body, numeric, strict=True)]
    # The first row may name the samples. Any other holds numbers alone or labels alone.
    if not any(numeric[1:]) or not all(map(max, numeric[1:], labels[1:])):
        return False
    if not labels[0] and any(spelling(cell) in TARGET_NAMES for cell in rows[0][1:]):
        return False
    wide = len(rows[0]) > len(rows)
    pairs = zip(names, labels, numeric, strict=True)
    if any(
        spelling(name) in (*TARGET_NAMES, "y") and (label or (wide and num)) for name, label, num in pairs
    ):
        return True
    # Under samples S1, S2 and so on, a row of labels is no row of units.
    if len({re.sub(r"\d+", "", cell) for cell in body[0]}) == 1 and any(labels[1:]):
        return True
    if not wide or len({re.sub(r"\d+", "", name) for name in names[1:]} - {"x", "X"}) == 1 < len(rows) - 1:
        return False
    measured = [row for row, numbers in zip(body, numeric, strict=True) if numbers]
    return any(labels[2:]) or _are_times(body[0]) or _rows_differ_in_size(measured)


def may_be_transposed(table: Table) -> bool:
    """Whether it has a few very long rows, or labels in its last row under columns of numbers."""
    rows, width = len(table), len(table.columns)
    last = [each.cells.texts[-1] for each in table.columns[1:] if each.kind == "number"]
    labelled = len(last) == width - 1 >= FEWEST_SAMPLES and _are_labels(last)
    return labelled or (rows < FEW_ROWS and width > max(2 * rows, FEW_ROWS / 2))


def _are_labels(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)]
    return not any(map(is_number, filled)) and 1 < len(set(filled)) <= len(filled) / 2


def _are_times(cells: list[str]) -> bool:
    years = all(re.fullmatch(r"(19|20)\d\d年?", cell) for cell in cells)
    return len(set(cells)) == len(cells) and (
        years or bool(np.isfinite(list(map(dates.to_time, cells))).all())
    )


def _rows_differ_in_size(rows: list[list[str]]) -> bool:
    """Measurements differ from one another in size by more than samples do."""
    width = min(map(len, rows))
    numbers = np.abs([[to_number(cell, "," in cell) for cell in row[:width]] for row in rows])
    numbers = numbers[:, np.isfinite(numbers).all(axis=0)]
    if len(rows) < 3 or numbers.shape[1] < FEWEST_SAMPLES:
        return False
    sizes = np.log10(numbers + 1)
    return bool(np.ptp(sizes.mean(axis=1)) > 0.7 and sizes.mean(axis=1).var() > 0.6 * sizes.var())
