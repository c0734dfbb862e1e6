"""What is in the user's hand, and the bar that chooses it. Several canvases can share one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nnsim.engine.core.pixels import INK, PAPER, UNKNOWN
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry
from nnsim.gui.widgets.controls import Choice, Segmented, icon_button
from nnsim.gui.widgets.layouts import row
from nnsim.gui.widgets.theme import px

WIDTHS = (1, 2, 3, 4, 5, 8, 12, 20, 32, 64)


class Pen(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.value, self.tool, self.thickness = INK, "brush", 1
        self._suggested = 1
        self.values = Segmented({INK: self.tr("Ink"), PAPER: self.tr("Paper"), UNKNOWN: self.tr("Hide")})
        self.values.buttons[INK].setToolTip(self.tr("Draw in ink: these neurons are on"))
        self.values.buttons[PAPER].setToolTip(self.tr("Rub out: these neurons are off"))
        self.values.buttons[UNKNOWN].setToolTip(self.tr("Make pixels unknown, so that they have no vote"))
        self.values.setAccessibleName(self.tr("Pen"))
        self.values.chosen.connect(self.choose_value)
        self._tools = {
            "brush": ("brush", self.tr("Brush")),
            "line": ("vector-line", self.tr("Line")),
            "fill": ("format-color-fill", self.tr("Fill")),
            "spray": ("spray", self.tr("Spray")),
            "region": ("selection-drag", self.tr("Hide a rectangle")),
            "move": ("cursor-move", self.tr("Shift the drawing")),
            "point": ("cursor-default-click-outline", self.tr("Update one neuron")),
        }
        self.tools = {
            key: icon_button(symbol, tip, partial(self.choose_tool, key), 18)
            for key, (symbol, tip) in self._tools.items()
        }
        for button in self.tools.values():
            button.setCheckable(True)
        self.widths = Choice({})
        self.widths.setFixedWidth(px(64))
        self.widths.setToolTip(self.tr("Brush size, in pixels"))
        self.widths.setAccessibleName(self.tr("Brush size"))
        self.widths.chosen.connect(self._choose_thickness)
        self.setLayout(row(self.values, row(*self.tools.values(), spacing=0), self.widths, spacing=6))
        self._show()

    def suggest_thickness(self, thickness: int) -> None:
        """The user's own choice stands until the suggestion changes."""
        if thickness != self._suggested:
            self._suggested = thickness
            self._choose_thickness(thickness)

    def choose_value(self, value: int) -> None:
        self.value = value
        if self.tool in ("move", "point"):
            self.tool = "brush"
        self._show()

    def choose_tool(self, tool: str) -> None:
        if tool == "region":
            self.value = UNKNOWN
        elif self.tool == "region":
            self.value = INK
        self.tool = tool
        self._show()

    def commands(self) -> list[Entry]:
        values = [
            Command(self.values.buttons[value].text(), partial(self.choose_value, value), key)
            for value, key in ((INK, "I"), (PAPER, "P"), (UNKNOWN, "H"))
        ]
        tools = [
            Command(tip, partial(self.choose_tool, tool), key, checked=self.tools[tool].isChecked)
            for (tool, (_, tip)), key in zip(self._tools.items(), "DNFARMU", strict=True)
        ]
        return [*values, SEPARATOR, *tools]

    def _choose_thickness(self, thickness: int) -> None:
        self.thickness = thickness
        self._show()

    def _show(self) -> None:
        self.values.show_value(self.value)
        for key, button in self.tools.items():
            button.setChecked(key == self.tool)
        widths = sorted({*WIDTHS, self.thickness})
        self.widths.set_options({width: self.tr("{width} px").format(width=width) for width in widths})
        self.widths.show_value(self.thickness)
        self.changed.emit()
