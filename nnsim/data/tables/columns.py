"""A column of a table: its cells, what kind of thing they hold, and what it is used for."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nnsim.data.tables.cells import GAP, Cells
from nnsim.engine.core.arrays import Flags

UNNAMED = "column {}"
MOST_CATEGORIES = 100

Kind = Literal["number", "category", "date", "sequence"]
Role = Literal["input", "target", "ignored"]
Reason = Literal["", "id", "row_number", "date", "text", "constant", "empty", "disguise", "sibling"]


@dataclass(frozen=True)
class Column:
    """`reason` says why the column is no input by default.

    A disguise is the target written in another way, and a sibling is one of several targets.
    """

    name: str
    cells: Cells
    kind: Kind = "number"
    role: Role = "input"
    reason: Reason = ""

    @property
    def gaps(self) -> Flags:
        if self.kind == "category":
            return self.cells.categories.codes == GAP
        return np.isnan(self.cells.frequencies(1)[:, 0] if self.kind == "sequence" else self.values)

    @property
    def values(self) -> np.ndarray:
        """Equal where cells mean the same, however they are written."""
        if self.kind == "date":
            return self.cells.days
        return self.cells.numbers if self.kind == "number" else self.cells.categories.codes

    @property
    def titled(self) -> bool:
        """Whether the file gave it its name."""
        return self.name != UNNAMED.format(self.name.rpartition(" ")[2])
