"""Short ways to paint."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QWidget

Colour = str | QColor

CENTRED = Qt.AlignmentFlag.AlignCenter
LEFT_ALIGNED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT_ALIGNED = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def smooth_painter(widget: QWidget) -> QPainter:
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def set_style(
    painter: QPainter,
    line: Colour | None = None,
    width: float = 1.0,
    fill: Colour | None = None,
    dashes: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    """The pen and the brush for the shapes that follow. None is no line, or no fill."""
    painter.setPen(Qt.PenStyle.NoPen if line is None else QPen(QColor(line), width, dashes))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill))


def draw_text(
    painter: QPainter, area: QRect | QRectF, text: str, colour: Colour, font: QFont, align: int = CENTRED
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, align, text)


def elided(text: str, font: QFont, width: float) -> str:
    return QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def translucent(colour: Colour, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def around(centre: QPointF, across: float, down: float) -> QRectF:
    """The rectangle that reaches so far each way."""
    return QRectF(centre.x() - across, centre.y() - down, 2 * across, 2 * down)
