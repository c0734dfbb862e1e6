"""The neurons: a row for each city and a column for each stop."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from nnsim.engine.core.arrays import Floats
from nnsim.engine.tour.cities import NAMES
from nnsim.gui.widgets.canvas.grid import Grid, cell_size
from nnsim.gui.widgets.plots.pictures import as_image, channels, mix
from nnsim.gui.widgets.theme import font, theme


class StopGrid(Grid):
    """It is always shown whole. Names are thinned out when the cells are too small for them."""

    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName(self.tr("Cities by stops"))
        self.setToolTip(self.tr("How far each city is at each stop, from 0 to 1. Click a neuron to see why."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._margin = round(1.45 * font(13).pixelSize())

    @property
    def cell(self) -> float:
        return cell_size(self.shape, self.width() - self._margin - 2, self.height() - self._margin - 2)

    @property
    def area(self) -> QRectF:
        return QRectF(self._margin, self._margin, self.cell * self.shape[1], self.cell * self.shape[0])

    def magnify(self, *_: object) -> None:
        pass

    def show_outputs(self, outputs: Floats) -> None:
        """The square root keeps the first faint differences visible."""
        low, high = channels([theme().panel, theme().positive])
        self.show_image(as_image(mix(low, high, np.sqrt(abs(outputs)))))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isEnabled():
            super().paintEvent(event)

    def paint_over(self, painter: QPainter) -> None:
        painter.setFont(font(13))
        painter.setPen(QColor(theme().muted))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        line = font(13).pixelSize()
        for row in range(0, self.shape[0], math.ceil(0.9 * line / self.cell)):
            painter.drawText(
                QRectF(0, self.cell_rect(row, 0).top(), self._margin, self.cell), flags, NAMES[row]
            )
        for stop in range(
            0, self.shape[1], math.ceil((0.9 if self.shape[1] <= 10 else 1.25) * line / self.cell)
        ):
            painter.drawText(
                QRectF(self.cell_rect(0, stop).left(), 0, self.cell, self._margin), flags, str(stop + 1)
            )
