"""A lesson's steps, above the stage, and the ring round the control that a step names."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QFrame, QWidget

from nnsim.app.translation import localised
from nnsim.gui.widgets.controls import icon_button
from nnsim.gui.widgets.layouts import label, row
from nnsim.gui.widgets.theme import px, theme
from nnsim.gui.workbench import handles

if TYPE_CHECKING:
    from nnsim.gui.workbench.workbench import Workbench


class Ring(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().change), px(2)))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(px(1), px(1), -px(1), -px(1)), px(8), px(8))


class GuideBar(QFrame):
    """A named control that is out of sight gets a twin here."""

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__()
        self.setObjectName("guide")
        self._workbench, self._lesson_player = workbench, workbench.lesson_player
        self.count = label(tone="accent", bold=True)
        self.text = label(size=15.5, wrap=True)
        self.ring = Ring(workbench)
        self.twin: QWidget | None = None
        self._twinned: QWidget | None = None
        self._twin_caption = label(tone="muted")
        self._twin_slot = row(self._twin_caption, spacing=6)
        self.perform = icon_button(
            "play-circle-outline", self.tr("Do this for me (Page Down)"), self._lesson_player.press_on
        )
        self.previous = icon_button("chevron-left", self.tr("Previous guide step"), lambda: self.turn(-1))
        self.next = icon_button("chevron-right", self.tr("Next guide step"), lambda: self.turn(+1))
        arrows = row(self.perform, self.previous, self.next, spacing=0)
        self.setLayout(
            row(self.count, (self.text, 1), self._twin_slot, arrows, spacing=8, margins=(12, 2, 4, 2))
        )
        self.setMinimumHeight(px(50))
        self._lesson_player.turned.connect(self.refresh)

    def turn(self, steps: int) -> None:
        self._lesson_player.turn(steps)

    def refresh(self) -> None:
        document, step, index = (
            self._workbench.session.document,
            self._lesson_player.step,
            self._lesson_player.index,
        )
        self.setVisible(step is not None and not self._workbench.session.authoring)
        self._point_at(self._workbench.controls().get(step.control) if step else None)
        if step is None:
            return
        steps = len(document.about.guide)
        self.count.setText(self.tr("{step} of {steps}").format(step=index + 1, steps=steps))
        # The step's words may hold the answer.
        self.text.setText(
            self.tr("A question for the class") if self._workbench.asking else localised(step.text)
        )
        self.perform.setVisible(bool(step.actions))
        self.perform.setEnabled(document.viewing.guide_actions < len(step.actions))
        self.previous.setEnabled(index > 0)
        self.next.setEnabled(index < steps - 1)

    def _point_at(self, control: QWidget | None) -> None:
        in_sight = control is not None and not control.visibleRegion().isEmpty()
        twinned = None if in_sight or not self._workbench.isVisible() else control
        if twinned is not self._twinned:
            if self.twin is not None:
                self.twin.deleteLater()
            self._twinned, self.twin = twinned, twinned and handles.twin_of(twinned)
            if self.twin is not None:
                self._twin_slot.addWidget(self.twin)
                self.twin.show()
        captioned = self.twin is not None and not isinstance(self.twin, QAbstractButton)
        self._twin_caption.setVisible(captioned)
        if self.twin is not None and twinned is not None:
            self._twin_caption.setText(handles.caption_of(twinned))
            handles.follow(self.twin, twinned)
        self.ring.setVisible(in_sight)
        if control is not None and in_sight:
            place = QRect(control.mapTo(self._workbench, QPoint()), control.size())
            self.ring.setGeometry(place.adjusted(-px(3), -px(3), px(3), px(3)))
            self.ring.raise_()
