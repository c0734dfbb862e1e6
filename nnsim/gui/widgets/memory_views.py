"""Views that more than one of the workbenches has."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.numerals import fixed
from nnsim.gui.widgets.canvas.grid import Cell, Grid
from nnsim.gui.widgets.layouts import column, label
from nnsim.gui.widgets.theme import blend, font, px, theme
from nnsim.gui.widgets.views import View

MOST_SHOWN_WEIGHTS = 1_100_000


class RankingView(View):
    """A bar for each name, from −1 to 1. When not all fit, the highest are shown."""

    def __init__(self, tip: str, measure: Callable[[], tuple[Sequence[str], Floats]]) -> None:
        super().__init__()
        self._measure = measure
        self.names, self.amounts = measure()
        self.setAccessibleName(self.tr("Likeness"))
        self.setToolTip(tip)

    def refresh(self) -> None:
        self.names, self.amounts = self._measure()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme(), font(14).pixelSize()
        order = np.argsort(-self.amounts, kind="stable")[: max(1, self.height() // (line + px(13)))]
        height = min(px(44), self.height() // max(len(order), 1))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, index in enumerate(sorted(order.tolist())):
                amount = self.amounts[index]
                lit = amount > 0 and amount == self.amounts.max()
                words = QRectF(0, place * height, self.width() - 1, line + px(5))
                painter.setFont(font(14, bold=bool(lit)))
                painter.setPen(QColor(colours.ink))
                room = int(words.width() - 3 * line)
                name = painter.fontMetrics().elidedText(self.names[index], Qt.TextElideMode.ElideRight, room)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, name)
                painter.drawText(
                    words, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, fixed(amount)
                )
                track = QRectF(0, words.bottom(), words.width(), px(6))
                painter.setPen(Qt.PenStyle.NoPen)
                fill = blend(colours.faint, colours.signed(amount), 1 if lit else 0.35 * (amount < 0))
                for share, colour in ((1, blend(colours.panel, colours.line, 0.3)), (abs(amount), fill)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(
                        track.adjusted(0, 0, track.width() * (share - 1), 0), px(3), px(3)
                    )


class WeightMatrixView(View):
    """The matrix as a picture. It is made again only when `source` gives another network."""

    def __init__(
        self,
        hint: str,
        source: Callable[[], object],
        matrix: Callable[[], Floats],
        ask: Callable[[Cell], object],
    ) -> None:
        super().__init__()
        self._source, self._matrix = source, matrix
        self._shown: object = None
        self.grid = Grid(self.tr("Weights"))
        self.grid.setCursor(Qt.CursorShape.PointingHandCursor)
        self.grid.setToolTip(self.tr("Click a weight to see its sum. Scroll to zoom."))
        self.grid.picked.connect(ask)
        self.setLayout(column(label(hint, "muted", 13.5, wrap=True), (self.grid, 1), spacing=2))

    def refresh(self) -> None:
        if self._source() is not self._shown:
            self._shown = self._source()
            self.grid.show_numbers(self._matrix())
