"""An import under way: the file, how it is read, and the user's changes so far."""

import csv
import io
from dataclasses import dataclass, field, replace
from typing import Any

from nnsim.data.tables.changes import Changes
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import Reading
from nnsim.data.tables.source import Source
from nnsim.data.tables.table import Table

# A sheet, whether it is transposed, and its number of columns. Changes carry over while these stay.
Shape = tuple[str | None, bool, int]


@dataclass
class Draft:
    """Without a `source` there is only a table, and one is made from its cells when needed."""

    source: Source | None = None
    chosen: Layout = field(default_factory=Layout)
    overrides: dict[str, Any] = field(default_factory=dict)  # fields of Plan that override the proposal
    reading: Reading | None = None
    tables: list[Table] = field(default_factory=list)  # after each change, so that it can be undone
    shelved: dict[Shape, Changes] = field(default_factory=dict)  # made under other ways of reading
    answered: set[str] = field(default_factory=set)  # questions that need not be asked again
    revising: bool = False  # the table is the workbench's own data
    rescued: bool = False  # even the first table holds changes
    _last_shelved: Table | None = None

    @classmethod
    def revisiting(cls, table: Table, reading: Reading | None, overrides: dict[str, Any]) -> "Draft":
        """For a table that has been imported, with the reading that it came from if that is still at hand."""
        if reading is None:
            return cls(overrides=overrides, tables=[table], revising=True)
        return cls(reading.source, reading.chosen, overrides, reading, [table], revising=True)

    @property
    def changed(self) -> bool:
        """Whether the present table holds changes."""
        return self.rescued or len(self.tables) > 1

    @property
    def has_work(self) -> bool:
        return self.changed or any(
            changes for shape, changes in self.shelved.items() if not self.tables or shape != self._shape
        )

    @property
    def layout(self) -> Layout | None:
        """The present way of reading, with None for whatever cannot be chosen."""
        if self.reading is not None:
            recovered = self.reading.source.recovered
            return (
                replace(self.reading.layout, encoding=None, separator=None)
                if recovered
                else self.reading.layout
            )
        if not self.tables:
            return None
        commas = any(each.cells.format.decimal_comma for each in self.tables[-1].columns)
        return Layout(decimal_comma=commas, header=self.tables[-1].named, transposed=False)

    @property
    def _shape(self) -> Shape:
        if self.reading is None:
            return None, False, len(self.tables[-1].columns)
        layout = self.reading.layout
        return layout.sheet, bool(layout.transposed), len(self.reading.table.columns)

    def choose(self, **layout: Any) -> None:
        """Change fields of Layout. The source is then to be read again, and its reading taken."""
        if self.source is None:
            self._recover_source()
        elif self.reading and self.tables:
            earlier = self.shelved.get(self._shape, Changes())
            self.shelved[self._shape] = earlier.noting(self.reading, self.tables[-1])
        if self.changed:
            self._last_shelved = self.tables[-1] if self.tables else self._last_shelved
        self.tables.clear()
        # Which row has the names is to be found again, once rows have become columns.
        self.chosen = replace(self.chosen, **({"header": None} if "transposed" in layout else {}), **layout)

    def take(self, reading: Reading) -> None:
        self.reading, self.tables = reading, [reading.table]
        if changes := self.shelved.get(self._shape):
            self.tables.append(changes.applied(reading))

    def worth_keeping(self) -> "Draft | None":
        """What a safety copy holds: the table that was last changed."""
        table = self.tables[-1] if self.changed and self.tables else self._last_shelved
        if table is None or not self.has_work:
            return None
        return Draft(overrides=dict(self.overrides), tables=[table], revising=self.revising, rescued=True)

    def _recover_source(self) -> None:
        """A document keeps a table's cells but not its file, whose other sheets may be private."""
        table, text = self.tables[-1], io.StringIO()
        columns = [[each.name] * table.named + each.cells.texts.tolist() for each in table.columns]
        csv.writer(text).writerows(zip(*columns, strict=True))
        self.source = Source(table.name, text.getvalue().encode(), recovered=True)
        self.chosen = Layout("utf-8", ",", header=table.named, transposed=False)
        self.shelved[self._shape] = Changes.making(table)
