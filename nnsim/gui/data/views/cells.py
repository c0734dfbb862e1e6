"""The imported table, beside what the network makes of each row."""

from nnsim.data.tables.table import Table
from nnsim.gui.data.cells import CellSheet
from nnsim.gui.data.desk import Desk
from nnsim.gui.data.form import RowCount
from nnsim.gui.data.rows import Field
from nnsim.gui.shell.layouts import column
from nnsim.gui.shell.views import View


class RowsView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._leading: tuple[Field, ...] = ()
        self._shown: Table | None = None
        self.sheet, self.count = CellSheet(), RowCount(desk)
        self.sheet.grid.picked.connect(desk.send)
        self.sheet.edited.connect(lambda table, name: desk.importer.revise(name, table))
        self.setLayout(column((self.sheet, 1), self.count, spacing=0))

    def refresh(self) -> None:
        desk, table = self._desk, self._desk.data.table
        if table is not self._shown:
            self._shown, self._leading = (
                table,
                (desk.use_field(), *map(desk.output_field, range(len(table.targets)))),
            )
        self.sheet.show_table(table, desk.rows, self._leading, desk.current_row(table))
        self.count.refresh()
