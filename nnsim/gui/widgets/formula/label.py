"""A short piece of notation among ordinary controls."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nnsim.gui.widgets.formula.boxes import AXIS, Box, box_of, paint
from nnsim.gui.widgets.formula.markup import Row
from nnsim.gui.widgets.formula.writing import text_of
from nnsim.gui.widgets.theme import px, theme


class FormulaLabel(QWidget):
    def __init__(self, size: float) -> None:
        super().__init__()
        self._size, self._box = px(size), Box(0)

    def show_row(self, row: Row) -> None:
        self._box = box = box_of(row)
        reach = max(box.ascent - AXIS, box.descent + AXIS)
        self.setFixedSize(math.ceil(box.width * self._size) + 2, math.ceil(2 * reach * self._size) + 2)
        self.setAccessibleName(text_of(row))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint(painter, self._box, QPointF(1, self.height() / 2 + AXIS * self._size), self._size, theme())
