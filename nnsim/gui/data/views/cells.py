"""The imported table, beside what the network makes of each row."""

from nnsim.gui.data.cells import CellSheet
from nnsim.gui.data.desk import Desk
from nnsim.gui.data.form import RowCount
from nnsim.gui.shell.layouts import column
from nnsim.gui.shell.views import View


class RowsView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._use = (desk.use_field(),)
        self._use_and_output = (*self._use, desk.output_field())
        self.sheet, self.count = CellSheet(), RowCount(desk)
        self.sheet.grid.picked.connect(desk.send)
        self.sheet.edited.connect(lambda table, name: desk.importer.revise(name, table))
        self.setLayout(column((self.sheet, 1), self.count, spacing=0))

    def refresh(self) -> None:
        desk, table = self._desk, self._desk.data.table
        leading = self._use_and_output if table.target else self._use
        self.sheet.show_table(table, desk.rows, leading, desk.current_row(table))
        self.count.refresh()
