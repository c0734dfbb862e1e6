"""What a network is to learn from a table: an amount or a class for each row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nnsim.data.tables.cells import GAP, match_spellings
from nnsim.data.tables.columns import Column
from nnsim.engine.core.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Target:
    """`values` has, for each row, an index into `classes` or, with no classes, an amount. NaN is unlabelled.

    It is one column, or several 0/1 columns of which each stands for a class.
    """

    columns: tuple[Column, ...]
    values: Floats
    classes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " / ".join(each.name for each in self.columns)

    def text(self, row: int) -> str:
        """The row's label, as its file has it."""
        if len(self.columns) == 1:
            return self.columns[0].cells.texts[row]
        return "" if np.isnan(self.values[row]) else self.classes[int(self.values[row])]

    def among(self, rows: Flags) -> "Target":
        """With only these rows labelled, and only the classes that they have."""
        if not self.classes:
            return replace(self, values=np.where(rows, self.values, np.nan))
        used = np.unique(self.values[rows])
        values = np.where(rows, np.searchsorted(used, self.values), np.nan)
        return replace(self, values=values, classes=tuple(self.classes[int(code)] for code in used))


def targets_in(columns: Sequence[Column], unknown: str = "") -> list[Target]:
    """A row that has the label `unknown` is unlabelled."""
    found, start = [], 0
    while start < len(columns):
        block = columns[start : start + max(one_hot_length(columns[start:]), 1)]
        found.append(_one_hot_target(block) if len(block) > 1 else _column_target(block[0], unknown))
        start += len(block)
    return found


def indicator(column: Column) -> Floats | None:
    """1, 0 or NaN for each row, if the column holds just 0 and 1, ±1, or True and False."""
    cells = column.cells
    if column.kind == "sequence" or (column.kind == "category" and len(set(cells.sample(20))) > 4):
        return None
    if cells.distinct_numbers.tolist() in ([0, 1], [-1, 1]):
        return np.maximum(cells.numbers, 0)
    if column.kind == "category" and [name.lower() for name in cells.categories.names] == ["false", "true"]:
        return np.where(column.gaps, np.nan, cells.categories.codes)
    return None


def one_hot_length(columns: Sequence[Column]) -> int:
    """How many of the first columns make one class between them, with a single 1 in each row. Or else 0.

    A few slips are allowed, and so are rows of zeros at the end, which wait for their class.
    """
    total: Floats | float = 0.0
    length, fewest = 0, np.inf
    for count, column in enumerate(columns, start=1):
        if (ones := indicator(column)) is None:
            break
        total = total + ones
        sums = np.trim_zeros(total[np.isfinite(total)], "b")
        slips = int(np.count_nonzero(sums != 1))
        if np.count_nonzero(sums > 1) > len(sums) / 50:
            break
        # Of blocks with equally few slips the longest wins, since the last rows may be a class of their own.
        if count > 1 and slips <= min(fewest, len(sums) / 50) and 2 * len(sums) > np.isfinite(total).sum():
            length, fewest = count, slips
    return length


def _one_hot_target(columns: Sequence[Column]) -> Target:
    ones = np.array([indicator(each) for each in columns])
    values = np.where(ones.sum(axis=0) == 1, ones.argmax(axis=0), np.nan)
    return Target(tuple(columns), values, tuple(each.name for each in columns))


def _column_target(column: Column, unknown: str) -> Target:
    known = ~column.gaps
    if unknown:
        found = column.cells.categories
        code = match_spellings([unknown], found.names)[0]
        known &= (found.codes != code) | (code == GAP)
    classes = column.cells.categories.names if column.kind == "category" else ()
    return Target((column,), np.where(known, column.values, np.nan), classes)
