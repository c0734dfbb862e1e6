"""Over the whole window: a blank screen, or a spotlight that follows the pointer."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QCursor, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from nnsim.gui.widgets.theme import px

SPOT_RADIUS = 110


class PresentationOverlay(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.blank = self.spotlight = False
        self.spot = QPointF()
        self.hide()

    def set(self, blank: bool, spotlight: bool) -> None:
        self.blank, self.spotlight = blank, spotlight
        self.spot = QPointF(self.window().mapFromGlobal(QCursor.pos()))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not blank)
        # Moves go to whichever widget is under the pointer, so only the application sees them all.
        application = QApplication.instance()
        assert application is not None
        (application.installEventFilter if spotlight else application.removeEventFilter)(self)
        self.setVisible(blank or spotlight)
        self.cover()

    def cover(self) -> None:
        self.setGeometry(self.window().rect())
        self.raise_()
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            self.spot = self.mapFromGlobal(event.globalPosition())
            self.update()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.set(False, self.spotlight)

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = QPainterPath()
        shade.addRect(QRectF(self.rect()))
        if not self.blank:
            shade.addEllipse(self.spot, px(SPOT_RADIUS), px(SPOT_RADIUS))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shade, QColor(0, 0, 0, 255 if self.blank else 150))
