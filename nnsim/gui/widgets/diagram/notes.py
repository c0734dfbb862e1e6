"""Notes and arrows on a diagram: their size, what is under the pointer, and how they are painted."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPolygonF

from nnsim.gui.widgets.drawing import around, draw_text, set_style
from nnsim.gui.widgets.theme import font, px, theme, thick

TEXT_SIZE = 14.5
WIDEST = 200
REACH = 8  # pixels from an arrow or a handle that count as on it
_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value


@dataclass(frozen=True)
class NoteShape:
    key: Hashable
    centre: QPointF
    text: str
    tip: QPointF | None

    @cached_property
    def area(self) -> QRectF:
        """Of the text. A bare arrow has only its tail."""
        if not self.text:
            return around(self.centre, px(3), px(3))
        size = QFontMetricsF(font(TEXT_SIZE)).boundingRect(QRectF(0, 0, px(WIDEST), 0), _WRAPPED, self.text)
        return around(self.centre, size.width() / 2 + px(9), size.height() / 2 + px(4))

    @property
    def handle(self) -> QPointF:
        """Dragging it aims the arrow, or draws one out of the note."""
        return QPointF(self.area.right(), self.centre.y()) if self.tip is None else self.tip

    def handle_is_at(self, point: QPointF) -> bool:
        return QLineF(point, self.handle).length() <= px(REACH)

    def contains(self, point: QPointF) -> bool:
        if self.tip is None or self.area.contains(point):
            return self.area.contains(point)
        shaft = np.linspace(self.centre.toTuple(), self.tip.toTuple(), 100)
        return np.hypot(*(shaft - point.toTuple()).T).min() <= px(REACH)


def paint_notes(painter: QPainter, notes: Collection[NoteShape], marked: Collection[Hashable]) -> None:
    colours = theme()
    for note in notes:
        colour = colours.positive if note.key in marked else colours.ink
        if note.tip is not None:
            _paint_arrow(painter, QLineF(note.tip, note.centre), colour)
        if note.text:
            set_style(painter, colour if note.key in marked else colours.faint, fill=colours.warning_tint)
            painter.drawRoundedRect(note.area, px(5), px(5))
            draw_text(
                painter,
                note.area.adjusted(px(8), 0, -px(8), 0),
                note.text,
                colours.ink,
                font(TEXT_SIZE),
                _WRAPPED,
            )
        if note.key in marked:
            set_style(painter, colours.positive, 2, colours.paper)
            painter.drawEllipse(note.handle, px(4), px(4))


def _paint_arrow(painter: QPainter, from_tip: QLineF, colour: str) -> None:
    tip, angle = from_tip.p1(), from_tip.angle()
    left, neck, right = (tip + QLineF.fromPolar(thick(11), angle + turn).p2() for turn in (-22, 0, 22))
    set_style(painter, colour, thick(1.6))
    painter.drawLine(QLineF((tip + neck) / 2, from_tip.p2()))
    set_style(painter, fill=colour)
    painter.drawPolygon(QPolygonF([tip, left, right]))
