"""A small network's weights and thresholds, to read, type into and paste into."""

from PySide6.QtCore import QModelIndex

from nnsim.engine.core.refs import ValueRef
from nnsim.gui.kinds.memory.edits import MemoryEdits
from nnsim.gui.widgets.layouts import column, label
from nnsim.gui.widgets.tables import NumberModel, NumberTable
from nnsim.gui.widgets.theme import theme
from nnsim.gui.widgets.views import View


class MatrixModel(NumberModel):
    def colour(self, row: int, column: int) -> str:
        return theme().muted if row == column else theme().signed_text(self.cells[row, column])

    def background(self, row: int, column: int) -> str:
        return theme().panel if row == self.editable else ""


class MatrixView(View):
    def __init__(self, edits: MemoryEdits) -> None:
        super().__init__()
        self._edits = edits
        self.table = NumberTable(MatrixModel())
        self.table.setAccessibleName(self.tr("Weights and thresholds"))
        self.table.filled.connect(edits.fill)
        self.table.refused.connect(edits.session.refused)
        self.table.clicked.connect(self._ask)
        hint = label(
            self.tr("Click a number and type a new one, or paste a matrix."), "muted", 13.5, wrap=True
        )
        self.setLayout(column((self.table, 1), hint, spacing=2))
        hint.setHidden(theme().compact)

    def refresh(self) -> None:
        design, model = self._edits.experiment.design, self.table.numbers
        numbers = range(1, design.size + 1)
        names = [*(self.tr("from {number}").format(number=number) for number in numbers), "θ"]
        model.editable, model.row_name = design.size, lambda row: names[min(row, len(names) - 1)]
        model.show_cells(design.table, [self.tr("to {number}").format(number=number) for number in numbers])

    def _ask(self, index: QModelIndex) -> None:
        threshold = index.row() == self._edits.experiment.design.size
        self._edits.inspection.ask(
            ValueRef("field", index.column()) if threshold else ValueRef.weight(index.row(), index.column())
        )
