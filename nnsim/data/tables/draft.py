"""An import under way: the file, how it is read, and the user's changes so far."""

from dataclasses import dataclass, field
from typing import Any

from nnsim.data.tables.changes import Changes
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import Reading
from nnsim.data.tables.source import Source
from nnsim.data.tables.table import Table

Shape = tuple[str | None, int]  # a sheet and its number of columns: changes carry over while these stay


@dataclass
class Draft:
    """Without a `source` there is only a table, which cannot be read in another way."""

    source: Source | None = None
    chosen: Layout = field(default_factory=Layout)
    wishes: dict[str, Any] = field(default_factory=dict)  # fields of Plan that override the proposal
    reading: Reading | None = None
    tables: list[Table] = field(default_factory=list)  # after each change, so that it can be undone
    shelved: dict[Shape, Changes] = field(default_factory=dict)  # made under other ways of reading
    revising: bool = False  # the table is the workbench's own data
    rescued: bool = False  # even the first table holds changes
    _last_shelved: Table | None = None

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
    def _shape(self) -> Shape:
        assert self.reading is not None
        return self.reading.layout.sheet, len(self.reading.table.columns)

    def shelve(self) -> None:
        """Before the file is read again."""
        if self.reading and self.tables:
            earlier = self.shelved.get(self._shape, Changes())
            self.shelved[self._shape] = earlier.noting(self.reading, self.tables[-1])
        if self.changed:
            self._last_shelved = self.tables[-1]
        self.tables.clear()

    def take(self, reading: Reading) -> None:
        self.reading, self.tables = reading, [reading.table]
        if changes := self.shelved.get(self._shape):
            self.tables.append(changes.applied(reading))

    def worth_keeping(self) -> "Draft | None":
        """What a safety copy holds: the table that was last changed."""
        table = self.tables[-1] if self.changed else self._last_shelved
        if table is None or not self.has_work:
            return None
        return Draft(wishes=dict(self.wishes), tables=[table], revising=self.revising, rescued=True)
