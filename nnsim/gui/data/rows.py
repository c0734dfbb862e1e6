"""Rows of text, worked out only as they come into sight."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from nnsim.engine.arrays import Indexes
from nnsim.gui.shell.tables import MOST_MEASURED, ROW_HEIGHT, WIDEST_COLUMN, Index, Role, _Typing
from nnsim.gui.shell.theme import font, px, theme
from nnsim.gui.shell.wording import as_tooltip

LONGEST_SHOWN = 200
ROWS_MEASURED = 5


class Field(NamedTuple):
    """A column. `text` and `tone` take a row of the table, and a tone is a field of Theme."""

    title: str
    text: Callable[[int], str]
    tone: Callable[[int], str] = lambda _row: "ink"
    editable: bool = False
    tip: str = ""


class RowModel(QAbstractTableModel):
    typed = Signal(int, int, str)  # a row of the table, a field, and the text

    def __init__(self) -> None:
        super().__init__()
        self.rows: Indexes = np.zeros(0, dtype=np.intp)
        self.fields: Sequence[Field] = ()
        self.current: int | None = None

    def show_rows(self, rows: Indexes, fields: Sequence[Field]) -> None:
        same_titles = fields is self.fields or [each.title for each in fields] == [
            each.title for each in self.fields
        ]
        if same_titles and np.array_equal(rows, self.rows):
            self.fields = fields
        else:
            self.beginResetModel()
            self.rows, self.fields = rows, fields
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.fields)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, field = int(self.rows[index.row()]), self.fields[index.column()]
        if role == Role.DisplayRole:
            return field.text(row)[:LONGEST_SHOWN]
        if role == Role.EditRole:
            return field.text(row)
        if role == Role.ToolTipRole:
            return as_tooltip(field.text(row)[:LONGEST_SHOWN])
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Role.ForegroundRole:
            return QColor(getattr(theme(), field.tone(row)))
        return QColor(theme().tint) if role == Role.BackgroundRole and row == self.current else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                str(self.rows[section] + 1) if role == Role.DisplayRole and section < len(self.rows) else None
            )
        if role not in (Role.DisplayRole, Role.ToolTipRole) or section >= len(self.fields):
            return None
        field = self.fields[section]
        return field.title if role == Role.DisplayRole else as_tooltip(field.tip or field.title)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if self.fields[index.column()].editable else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.typed.emit(int(self.rows[index.row()]), index.column(), value)
        return True


class PlainTable(QTableView):
    """The look of every table. A subclass says how wide its columns need to be."""

    def __init__(self, model: QAbstractTableModel, least_column: int) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.least_column = px(least_column)
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(_Typing(self))
        self.setFont(font(14.5))
        self.setTabKeyNavigation(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setFont(font(14))
            header.setMinimumSectionSize(px(10))
            header.setHighlightSections(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setFixedHeight(px(ROW_HEIGHT))
        self.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        model.modelReset.connect(self.share_width)

    def selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection()
        return sorted(
            {row for k in range(spans.count()) for row in range(spans.at(k).top(), spans.at(k).bottom() + 1)}
        )

    def column_needs(self) -> tuple[int, list[int]]:
        """The usual width of a column, and the least for each of the first few."""
        raise NotImplementedError

    def share_width(self) -> None:
        """Each column gets what it needs, and an equal share of any room that is left."""
        header, (usual, needs) = self.horizontalHeader(), self.column_needs()
        header.setDefaultSectionSize(usual)
        spare = max(0, self.viewport().width() - sum(needs)) // max(header.count(), 1)
        for column, need in enumerate(needs):
            header.resizeSection(column, min(need + spare, px(WIDEST_COLUMN)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_width()


class RowTable(PlainTable):
    picked = Signal(int)  # a row of the table

    def __init__(self, name: str, least_column: int = 40) -> None:
        self.source = RowModel()
        super().__init__(self.source, least_column)
        self.setAccessibleName(name)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self._pick)
        self.activated.connect(self._pick)

    def show_rows(self, rows: Indexes, fields: Sequence[Field], current: int | None = None) -> None:
        moved, self.source.current = current not in (None, self.source.current), current
        self.source.show_rows(rows, fields)
        if moved and not self.hasFocus() and len(places := np.flatnonzero(rows == current)):
            self.scrollTo(self.source.index(int(places[0]), max(self.columnAt(0), 0)))
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def chosen_rows(self) -> list[int]:
        return self.source.rows[self.selected_rows()].tolist()

    def column_needs(self) -> tuple[int, list[int]]:
        rows, metrics = self.source.rows[:ROWS_MEASURED].tolist(), self.fontMetrics()
        widest = [
            max(metrics.horizontalAdvance(text[:40]) for text in (field.title, *map(field.text, rows)))
            for field in self.source.fields[:MOST_MEASURED]
        ]
        needs = [min(max(width + px(12), self.least_column), px(WIDEST_COLUMN)) for width in widest]
        room = self.viewport().width()
        if len(needs) <= 3 and sum(needs) > room:  # A short list is elided rather than scrolled.
            needs = [need * room // sum(needs) for need in needs]
        return max(px(76), self.least_column), needs

    def _pick(self, index: Index) -> None:
        self.picked.emit(int(self.source.rows[index.row()]))
