"""What a user has changed in a table, kept so that it outlives reading the file in another way."""

from dataclasses import dataclass, field, replace

import numpy as np

from nnsim.data.tables.cells import Cells
from nnsim.data.tables.reading import Reading
from nnsim.data.tables.table import Kind, Role, Table


@dataclass
class Changes:
    """Columns go by their rank and rows by their line in the file, which a header does not shift."""

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    uses: dict[int, tuple[Role, Kind]] = field(default_factory=dict)
    unknown: str | None = None

    def __bool__(self) -> bool:
        return bool(self.texts or self.uses) or self.unknown is not None

    def noting(self, reading: Reading, table: Table) -> "Changes":
        """How `table` differs from what was read, and any earlier changes to lines that are not rows now."""
        found, lines = Changes(), set(reading.lines) if self.texts else set()
        for rank, (was, now) in enumerate(zip(reading.table.columns, table.columns, strict=True)):
            texts = {line: text for line, text in self.texts.get(rank, {}).items() if line not in lines}
            if now.cells is not was.cells:
                rows = np.flatnonzero(now.cells.texts != was.cells.texts)
                texts.update((reading.lines[row], now.cells.texts[row]) for row in rows)
            if texts:
                found.texts[rank] = texts
            if (now.role, now.kind) != (was.role, was.kind) or (texts and now is table.target):
                found.uses[rank] = now.role, now.kind
        if table.unknown != reading.table.unknown:
            found.unknown = table.unknown
        return found

    def applied(self, reading: Reading) -> Table:
        table = reading.table
        for rank, texts in self.texts.items():
            cells = table.columns[rank].cells
            changed = map(texts.get, reading.lines, cells.texts)
            table = table.with_columns([rank], cells=Cells.of(changed, cells.decimal_comma))
        for rank, (role, kind) in self.uses.items():
            table = table.with_columns([rank], role=role, kind=kind)
        return table if self.unknown is None else replace(table, unknown=self.unknown)
