"""A bar for each memory, beside its picture."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.hopfield.patterns import Shelf
from nnsim.gui.widgets.canvas.grid import CLEAR
from nnsim.gui.widgets.canvas.images import fitted, indexed_image, paint_image, paint_pixels
from nnsim.gui.widgets.theme import blend, font, px, theme

LEAST_ROW, MOST_ROW = 22, 64


class Bars(QWidget):
    """When not all fit, those of highest `rank` are shown. An amount of NaN is not known yet."""

    def __init__(self, name: str, write: Callable[[float], str]) -> None:
        super().__init__()
        self._write = write
        self._shelf: Shelf | None = None
        self.amounts: Floats = np.zeros(0)
        self._rank: Floats = self.amounts
        self._largest = 1.0
        self.lit: int | None = None
        self.compared: Pixels | None = None  # each picture is tinted where it differs from this
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_amounts(self, shelf: Shelf, amounts: Floats, largest: float, rank: Floats | None = None) -> None:
        self._shelf, self.amounts, self._largest = shelf, amounts, largest or 1.0
        self._rank = abs(amounts) if rank is None else rank
        self.lit = int(self._rank.argmax()) if len(amounts) else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = sorted(
            np.argsort(-self._rank, kind="stable")[: max(1, self.height() // px(LEAST_ROW))].tolist()
        )
        height = min(px(MOST_ROW), self.height() // max(len(shown), 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, index in enumerate(shown):
                self._paint_row(painter, index, QRectF(0, place * height, self.width(), height))

    def _paint_row(self, painter: QPainter, index: int, area: QRectF) -> None:
        assert self._shelf is not None
        colours, amount, lit, picture = (
            theme(),
            self.amounts[index],
            index == self.lit,
            self._shelf.pictures[index],
        )
        side = min(area.height() * 0.84, area.width() / 5)
        square = QRectF(0, area.center().y() - side / 2, side, side)
        paint_pixels(painter, picture, square)
        track = QRectF(side + px(10), area.center().y() - px(6), area.width() - side - px(62), px(12))
        painter.setFont(font(13))
        if area.height() >= px(32):
            track.translate(0, px(8))
            painter.setPen(QColor(colours.muted))
            name = painter.fontMetrics().elidedText(
                self._shelf.names[index], Qt.TextElideMode.ElideRight, int(track.width())
            )
            painter.drawText(track.adjusted(1, -px(18), 0, -px(12)), Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(blend(colours.panel, colours.line, 0.3))
        painter.drawRoundedRect(track, px(6), px(6))
        if np.isnan(amount):
            return
        if self.compared is not None:
            wash = QColor(colours.negative)
            wash.setAlphaF(0.5)  # The memory must still show through.
            tint = indexed_image(picture == -self.compared, [CLEAR, wash])
            paint_image(painter, tint, fitted(picture.shape, square))
        painter.setBrush(blend(colours.faint, colours.signed(amount), 1 if lit else 0.35 * (amount < 0)))
        filled = track.adjusted(0, 0, -track.width() * (1 - min(1, abs(amount) / self._largest)), 0)
        painter.drawRoundedRect(filled, px(6), px(6))
        painter.setPen(QColor(colours.ink))
        painter.setFont(font(15, bold=lit))
        number = QRectF(track.right(), track.top() - px(6), area.right() - track.right(), px(24))
        painter.drawText(
            number, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self._write(amount)
        )
