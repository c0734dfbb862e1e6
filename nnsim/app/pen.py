"""What the user draws with. Several canvases can share one."""

from PySide6.QtCore import QObject, Signal

from nnsim.engine.core.pixels import INK, UNKNOWN


class Pen(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.value, self.tool, self.thickness = INK, "brush", 1
        self._suggested = 1

    def suggest_thickness(self, thickness: int) -> None:
        """The user's own choice stands until the suggestion changes."""
        if thickness != self._suggested:
            self._suggested = thickness
            self.choose_thickness(thickness)

    def choose_value(self, value: int) -> None:
        self.value = value
        if self.tool in ("move", "point"):
            self.tool = "brush"
        self.changed.emit()

    def choose_tool(self, tool: str) -> None:
        if tool == "region":
            self.value = UNKNOWN
        elif self.tool == "region":
            self.value = INK
        self.tool = tool
        self.changed.emit()

    def choose_thickness(self, thickness: int) -> None:
        self.thickness = thickness
        self.changed.emit()
