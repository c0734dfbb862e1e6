"""What a user has changed in a table, kept so that it outlives reading the file in another way."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from nnsim.data.tables import roles
from nnsim.data.tables.cells import Cells
from nnsim.data.tables.columns import Column
from nnsim.data.tables.reading import Reading
from nnsim.data.tables.table import Table

Fields = dict[str, Any]


@dataclass
class Changes:
    """Columns go by their rank and rows by their line in the file, which a header does not shift.

    `uses` holds fields of Column, and `formats` fields of CellFormat.
    """

    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    uses: dict[int, Fields] = field(default_factory=dict)
    formats: dict[int, Fields] = field(default_factory=dict)
    targets: list[int] | None = None
    unknown: str | None = None

    def __bool__(self) -> bool:
        return bool(self.texts or self.uses or self.formats) or (self.targets, self.unknown) != (None, None)

    @classmethod
    def making(cls, table: Table) -> "Changes":
        """Those that give any reading of the same cells the roles and the gaps of `table`."""
        columns = dict(enumerate(table.columns))
        formats = {rank: asdict(each.cells.format) for rank, each in columns.items()}
        return cls(
            uses={rank: _use(each) for rank, each in columns.items()},
            formats={
                rank: {key: each[key] for key in ("gaps", "not_gaps")} for rank, each in formats.items()
            },
            targets=table.target_ranks,
            unknown=table.unknown,
        )

    def noting(self, reading: Reading, table: Table) -> "Changes":
        """How `table` differs from what was read, and any earlier changes to lines that are not rows now."""
        found, lines = Changes(), set(reading.lines) if self.texts else set()
        for rank, (was, now) in enumerate(zip(reading.table.columns, table.columns, strict=True)):
            texts = {line: text for line, text in self.texts.get(rank, {}).items() if line not in lines}
            if now.cells.texts is not was.cells.texts:
                rows = np.flatnonzero(now.cells.texts != was.cells.texts)
                texts.update((reading.lines[row], now.cells.texts[row]) for row in rows)
            if texts:
                found.texts[rank] = texts
            if _use(now) != _use(was) or (texts and now.role == "target"):
                found.uses[rank] = _use(now)
            if format := dict(asdict(now.cells.format).items() - asdict(was.cells.format).items()):
                found.formats[rank] = format
        if any(
            "target" in (use["role"], reading.table.columns[rank].role) for rank, use in found.uses.items()
        ):
            found.targets = table.target_ranks
        if table.unknown != reading.table.unknown:
            found.unknown = table.unknown
        return found

    def applied(self, reading: Reading) -> Table:
        table = reading.table
        for rank, texts in self.texts.items():
            cells = table.columns[rank].cells
            changed = map(texts.get, reading.lines, cells.texts)
            table = table.with_columns([rank], cells=Cells.of(changed, cells.format))
        for rank, format in self.formats.items():
            table = table.with_format([rank], **format)
        if self.targets is not None:
            table = roles.with_targets(table, self.targets)
        columns = (replace(each, **self.uses.get(rank, {})) for rank, each in enumerate(table.columns))
        return replace(
            table, columns=tuple(columns), unknown=table.unknown if self.unknown is None else self.unknown
        )


def _use(column: Column) -> Fields:
    return {"role": column.role, "kind": column.kind, "reason": column.reason}
