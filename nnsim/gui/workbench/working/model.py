"""A table of working as Qt's item views want it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from nnsim.app.translation import say
from nnsim.engine.core.marking import CellMark
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.run import Moment
from nnsim.engine.core.working import Cell
from nnsim.gui.widgets.escaping import as_tooltip
from nnsim.gui.widgets.tables import Index, Role
from nnsim.gui.widgets.typesetting import symbol_text
from nnsim.gui.workbench.working.grid import WorkingGrid


class WorkingModel(QAbstractTableModel):
    """It shows the `attempt` and its `marks`, or with none the run's own numbers and where the run is."""

    def __init__(self) -> None:
        super().__init__()
        self.grid: WorkingGrid | None = None
        self.attempt: Mapping[Blank, str] | None = None
        self.marks: Mapping[Blank, CellMark] = {}
        self.present_row: int | None = None
        self.moment: Moment | None = None

    def arrange(self, grid: WorkingGrid | None) -> None:
        self.beginResetModel()
        self.grid = grid
        self.endResetModel()

    def cell(self, index: Index) -> Cell | None:
        return self.grid.cell_at(index.row(), index.column()) if self.grid and index.isValid() else None

    def blank(self, index: Index) -> Blank | None:
        """If the student is to fill it in."""
        cell = self.cell(index)
        return cell.blank if cell and cell.asked and self.attempt is not None else None

    def text(self, line: int, place: int) -> str:
        assert self.grid is not None
        symbol = self.grid.symbol_at(line, place)
        return symbol_text(symbol) if symbol else self.grid.text_at(line, place, self.attempt)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.grid.lines) if self.grid else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return self.grid.width if self.grid else 0

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.text(index.row(), index.column())
        if (
            role in (Role.ToolTipRole, Role.AccessibleDescriptionRole)
            and (blank := self.blank(index))
            and (mark := self.marks.get(blank))
        ):
            follows = self.tr("This follows from your earlier numbers, so it is not counted as a slip.")
            remark = (
                say(mark.remark) if mark.remark else self.tr("Right.") if mark.verdict == "right" else follows
            )
            return as_tooltip(remark) if role == Role.ToolTipRole else remark
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if (grid := self.grid) is None:
            return None
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return grid.lines[section].label if section < len(grid.lines) else None
        columns = grid.working.columns
        return "" if grid.paired or section >= len(columns) else symbol_text(columns[section].symbol)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if self.blank(index) else flags
