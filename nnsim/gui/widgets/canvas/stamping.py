"""Typed characters as patterns."""

import numpy as np
from PySide6.QtCore import QPointF, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPainterPath, QTransform

from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import Pixels, Shape, from_ink
from nnsim.gui.widgets.theme import font


def characters(text: str) -> list[str]:
    """Each once, without spaces, and with an accent kept on its letter."""
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Grapheme, text)
    units, edges = text.encode("utf-16-le"), [0, *iter(finder.toNextBoundary, -1)]
    found = (units[2 * edges[at] : 2 * edges[at + 1]].decode("utf-16-le") for at in range(len(edges) - 1))
    return [each for each in dict.fromkeys(found) if each.strip()]


def stamp(character: str, shape: Shape) -> Pixels:
    """As large as fits, in the middle."""
    face, outline = font(200, bold=True), QPainterPath()
    outline.addText(QPointF(), face, character)
    box = outline.boundingRect()
    if box.isEmpty() or not QFontMetrics(face).inFontUcs4(ord(character[0])):
        message = Message("Canvas", "No installed font has an outline for “{character}”.")
        raise Refusal(message, character=character)
    rows, columns = (side - 2 * (side // 16) for side in shape)
    tall = min(rows / box.height(), 1.3 * columns / box.width())
    place = (
        QTransform()
        .translate(shape[1] / 2, shape[0] / 2)
        .scale(min(1.15 * tall, columns / box.width()), tall)
    )
    image = QImage(shape[1], shape[0], QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(place.map(outline.translated(-box.center())), QColor("black"))
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(*shape, 4)
    return from_ink(channels[..., 1] < 150)
