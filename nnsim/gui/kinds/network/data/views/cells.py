"""The imported table, beside what the network makes of each row."""

from nnsim.data.tables.table import Table
from nnsim.gui.kinds.network.data.cells import CellSheet
from nnsim.gui.kinds.network.data.controller import DatasetController
from nnsim.gui.kinds.network.data.form import RowCount
from nnsim.gui.kinds.network.data.rows import RowField
from nnsim.gui.widgets.layouts import column
from nnsim.gui.widgets.views import View


class RowsView(View):
    def __init__(self, controller: DatasetController) -> None:
        super().__init__()
        self._controller = controller
        self._leading: tuple[RowField, ...] = ()
        self._shown: Table | None = None
        self.sheet, self.count = CellSheet(), RowCount(controller)
        self.sheet.grid.picked.connect(controller.send)
        self.sheet.edited.connect(lambda table, name: controller.edits.revise(name, table))
        self.setLayout(column((self.sheet, 1), self.count, spacing=0))

    def refresh(self) -> None:
        controller, table = self._controller, self._controller.data.table
        if table is not self._shown:
            self._shown, self._leading = (
                table,
                (controller.use_field(), *map(controller.output_field, range(len(table.targets)))),
            )
        self.sheet.show_table(table, controller.rows, self._leading, controller.current_row(table))
        self.count.refresh()
