"""A table of the user's own, with what each column is and what it is for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from nnsim.data.tables import repeats
from nnsim.data.tables.cells import GAP, Categories, Cells, match_spellings
from nnsim.engine.arrays import Flags, Indexes

MOST_COLUMNS = 10_000

Kind = Literal["number", "category", "sequence"]
Role = Literal["input", "target", "ignored"]
Reason = Literal["", "id", "row_number", "text", "constant", "empty"]


@dataclass(frozen=True)
class Column:
    """`reason` says why the column was left out by default."""

    name: str
    cells: Cells
    kind: Kind = "number"
    role: Role = "input"
    reason: Reason = ""

    @property
    def gaps(self) -> Flags:
        if self.kind == "category":
            return self.cells.categories.codes == GAP
        return np.isnan(self.cells.numbers if self.kind == "number" else self.cells.frequencies(1)[:, 0])

    @property
    def values(self) -> np.ndarray:
        """Equal where cells mean the same, however they are written."""
        return self.cells.numbers if self.kind == "number" else self.cells.categories.codes


@dataclass(frozen=True, eq=False)
class Table:
    """Rows whose target is a gap or `unknown` are rows to predict. `named` is False without a header."""

    name: str
    columns: tuple[Column, ...]
    unknown: str = ""
    named: bool = True

    def __len__(self) -> int:
        return len(self.columns[0].cells.texts)

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def inputs(self) -> list[Column]:
        return [column for column in self.columns if column.role == "input"]

    @cached_property
    def target(self) -> Column | None:
        return next((column for column in self.columns if column.role == "target"), None)

    @cached_property
    def ids(self) -> list[Column]:
        """The columns that tell rows apart."""
        return [
            each for each in self.columns if each.role == "ignored" and each.reason in ("id", "row_number")
        ]

    @cached_property
    def labelled(self) -> Flags:
        """Without a target, a network learns to rebuild its inputs, and every row will do."""
        if self.target is None:
            return np.ones(len(self), dtype=bool)
        known = ~self.target.gaps
        if self.unknown:
            found = self.target.cells.categories
            code = match_spellings([self.unknown], found.names)[0]
            known &= found.codes != code
        return known

    @cached_property
    def classes(self) -> Categories:
        """The target's categories among the labelled rows. A numeric target has none."""
        if self.target is None or self.target.kind != "category":
            return Categories((), np.full(len(self), GAP), {})
        found = self.target.cells.categories
        used = np.unique(found.codes[self.labelled])
        codes = np.where(self.labelled, np.searchsorted(used, found.codes), GAP)
        return Categories(tuple(found.names[code] for code in used), codes, found.merged)

    @cached_property
    def originals(self) -> Indexes:
        """Counting labelled rows only: the first with the same inputs as each, if that is a copy of it."""
        rows = np.flatnonzero(self.labelled)
        return repeats.originals([each.values[rows] for each in self.inputs], len(rows))

    def row_name(self, row: int) -> str:
        return self.ids[0].cells.texts[row] if self.ids else str(row + 1)

    def with_columns(self, ranks: Sequence[int], **changes: Any) -> "Table":
        """A new target takes the place of the old one, which is left out so that it gives nothing away."""
        columns, unknown = list(self.columns), self.unknown
        if changes.get("role") == "target":
            columns = [replace(each, role="ignored") if each is self.target else each for each in columns]
            ranks = ranks[:1]
            unknown = unknown if self.columns[ranks[0]] is self.target else ""
        for rank in ranks:
            columns[rank] = replace(columns[rank], **changes)
        return replace(self, columns=tuple(columns), unknown=unknown)

    def with_text(self, rank: int, rows: Sequence[int], text: str) -> "Table":
        cells = self.columns[rank].cells
        texts = cells.texts.copy()
        texts[list(rows)] = text.replace("\0", "").strip()
        return self.with_columns([rank], cells=Cells(texts, cells.decimal_comma))
