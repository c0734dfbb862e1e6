"""The line under the stage: a hint, an outcome, or trouble with a button that fixes it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from nnsim.app.notices import Notice
from nnsim.gui.widgets.controls import icon_button, text_button
from nnsim.gui.widgets.escaping import as_caption
from nnsim.gui.widgets.layouts import column, label, restyle, row
from nnsim.gui.widgets.theme import icon, px, theme

MOST_OFFERS = 3
LINE_HEIGHT = 28


class NoticeBar(QFrame):
    dismissed = Signal()  # by the user
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.shown, self.gives_hints = Notice(""), True
        self._standing = Notice("", "hint")
        self._passing: Notice | None = None
        self._symbol = QLabel()
        self.text = label(size=14, wrap=True)
        self.buttons: list[QPushButton] = [
            text_button("", partial(self._accept, index)) for index in range(MOST_OFFERS)
        ]
        self.close_button = icon_button("close", self.tr("Dismiss"), self.dismiss, 16)
        self.close_button.clicked.connect(self.dismissed)
        self.setLayout(
            row(self._symbol, (self.text, 1), *self.buttons, self.close_button, margins=(10, 0, 4, 0))
        )
        self._show()

    def stand(self, notice: Notice) -> None:
        """Say how things are now."""
        self._standing = notice if self.gives_hints or notice.level != "hint" else Notice("", "hint")
        self._show()

    def tell(self, notice: Notice | None) -> None:
        """Answer what the user just did. It covers the standing notice until they do something else."""
        self._passing = notice
        self._show()

    def dismiss(self) -> None:
        self._passing = None
        self._show()

    def _accept(self, index: int) -> None:
        self.shown.offers[index].accept()

    def _show(self) -> None:
        notice = self._passing or self._standing
        unchanged, self.shown = notice == self.shown, notice
        if unchanged:
            return
        colours = theme()
        symbol, colour = {
            "hint": ("lightbulb-outline", colours.muted),
            "info": ("information-outline", colours.positive_text),
            "good": ("check-circle", colours.good),
            "warning": ("alert", colours.negative_text),
        }[notice.level]
        self._symbol.setPixmap(icon(symbol, colour).pixmap(px(18), px(18)))
        self._symbol.setVisible(bool(notice.text))
        self.text.setText(notice.text)
        self.changed.emit()
        restyle(self, "level", notice.level)
        restyle(self.text, "tone", "muted" if notice.level == "hint" else "")
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(notice.offers))
        for button, offer in zip(self.buttons, notice.offers, strict=False):
            button.setText(as_caption(offer.caption))
        self.close_button.setVisible(self._passing is not None)


class NoticeSlot(QWidget):
    """Keeps one line for the notice. A longer one rises over the stage, so that nothing else has to move.

    Where there is no line to spare it holds another widget instead, whose top a notice covers.
    """

    def __init__(self, bar: NoticeBar, parent: QWidget, covered: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bar, self._covers = bar, covered is not None
        if covered is None:
            self.setFixedHeight(px(LINE_HEIGHT))
        else:
            self.setLayout(column(covered))
        bar.setParent(parent)
        bar.installEventFilter(self)
        bar.changed.connect(self.place_bar)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.place_bar()
        return False

    def place_bar(self) -> None:
        area = self.geometry()
        area.setHeight(max(px(LINE_HEIGHT), self._bar.heightForWidth(self.width())))
        if not self._covers:
            area.moveBottom(self.geometry().bottom())
        self._bar.setGeometry(area)
        self._bar.setVisible(bool(self._bar.shown.text))
        self._bar.raise_()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.place_bar()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.place_bar()
