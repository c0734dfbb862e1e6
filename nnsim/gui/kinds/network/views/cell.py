"""A labelled drawing of a living neuron, with the artificial one's numbers on its parts."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen

from nnsim.engine.core.numerals import fixed
from nnsim.engine.network.explain.terms import Terms, value_symbol
from nnsim.gui.kinds.network.inspection import NetworkInspection
from nnsim.gui.widgets.theme import blend, font, theme
from nnsim.gui.widgets.views import View

# The drawing is made on a sheet of this size, and scaled to fit.
WIDTH, HEIGHT = 310, 236
BODY = QPointF(122, 112)
AXON_END = QPointF(262, 118)


def _fibre(painter: QPainter, start: QPointF, end: QPointF, sway: float, widths: tuple[float, float]) -> None:
    """A tapering, slightly wavy branch, in the painter's brush."""
    across = QPointF(start.y() - end.y(), end.x() - start.x()) * sway
    path = QPainterPath(start)
    path.cubicTo(start + (end - start) / 3 + across, end - (end - start) / 3 - across, end)
    for share in np.linspace(0, 1, 70):
        radius = widths[1] / 2 + (widths[0] - widths[1]) / 2 * (1 - share) ** 3
        painter.drawEllipse(path.pointAtPercent(share), radius, radius)


class CellView(View):
    def __init__(self, inspection: NetworkInspection) -> None:
        super().__init__()
        self._inspection = inspection
        self.setAccessibleName(self.tr("A living neuron"))

    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        snapshot, colours = self._inspection.snapshot, theme()
        terms, output = Terms(snapshot), snapshot.wiring.outputs.start
        slots = terms.incoming(output)[:-1]
        tips = [
            QPointF(46 + 0.003 * (y - 112) ** 2, y)
            for y in 112
            + (np.arange(len(slots)) - (len(slots) - 1) / 2) * min(56, 120 / max(len(slots) - 1, 1))
        ]
        flesh = blend(colours.paper, colours.change, 0.3)
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - WIDTH * scale) / 2, (self.height() - HEIGHT * scale) / 2)
            painter.scale(scale, scale)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(flesh)
            for tip in [*tips, BODY + QPointF(12, -56), BODY + QPointF(4, 54)]:
                _fibre(painter, BODY, tip, 0.12, (44, 3))
                for side in (-1, 1):
                    fork = BODY + (tip - BODY) * 0.62
                    _fibre(
                        painter,
                        fork,
                        fork
                        + (tip - BODY) * 0.2
                        + QPointF(fork.y() - tip.y(), tip.x() - fork.x()) * 0.5 * side,
                        0.15,
                        (4, 1.5),
                    )
            _fibre(painter, BODY, AXON_END, 0.05, (40, 5))
            firing = blend(flesh.name(), colours.signed(snapshot.a[output]), min(abs(snapshot.a[output]), 1))
            for rise in (-26, 0, 26):
                painter.setBrush(flesh)
                _fibre(painter, AXON_END, AXON_END + QPointF(32, rise), 0.12, (5, 2.5))
                painter.setBrush(firing)
                painter.drawEllipse(AXON_END + QPointF(32, rise), 5, 5)
            for x in (180, 206, 232):
                painter.drawRoundedRect(QRectF(x - 11, 108 + (x - 180) * 0.04, 22, 13), 6, 6)
            painter.setBrush(blend(colours.paper, colours.change, 0.75))
            painter.drawEllipse(BODY, 10, 10)
            for slot, tip in zip(slots, tips, strict=True):
                weight = snapshot.network.parameters[slot]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours.signed(weight)))
                radius = 3 + 7 * abs(weight) / (abs(weight) + 1.5)
                painter.drawEllipse(tip, radius, radius)
                self._write(
                    painter,
                    tip + QPointF(-26, 0),
                    value_symbol(snapshot.wiring, snapshot.wiring.ends[0][slot]),
                )
            self._label(
                painter, QPointF(56, 16), self.tr("Synapse"), self.tr("weight w"), tips[0] if tips else BODY
            )
            self._label(
                painter,
                QPointF(56, 216),
                self.tr("Dendrite"),
                self.tr("link"),
                (BODY + tips[-1]) / 2 if tips else BODY,
            )
            self._label(
                painter,
                QPointF(205, 36),
                self.tr("Cell body"),
                self.tr("sum n = {n}").format(n=fixed(snapshot.n[output])),
                BODY + QPointF(10, -10),
            )
            self._label(
                painter,
                QPointF(215, 196),
                self.tr("Axon"),
                self.tr("output a = {a}").format(a=fixed(snapshot.a[output])),
                QPointF(208, 124),
            )

    def _label(self, painter: QPainter, place: QPointF, part: str, role: str, target: QPointF) -> None:
        painter.setPen(QPen(QColor(theme().faint), 1))
        line = QPointF(0, 1.15 * font(14 / theme().scale).pixelSize())
        painter.drawLine(place + line if target.y() > place.y() else place - line, target)
        self._write(painter, place - line / 2, part, bold=True)
        self._write(painter, place + line / 2, role)

    def _write(self, painter: QPainter, place: QPointF, text: str, bold: bool = False) -> None:
        painter.setFont(font(14 / theme().scale, bold))
        painter.setPen(QColor(theme().ink if bold else theme().muted))
        painter.drawText(QRectF(place.x() - 80, place.y() - 16, 160, 32), Qt.AlignmentFlag.AlignCenter, text)
