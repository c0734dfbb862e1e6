"""The row of tabs and the pages behind it: the gallery, then a workbench for each open document."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from nnsim.app.controller import Controller
from nnsim.app.jobs import cancel_jobs
from nnsim.app.kinds import KINDS
from nnsim.app.session import Session
from nnsim.documents.outputs import same_file
from nnsim.gui.shell.gallery import Gallery
from nnsim.gui.widgets.controls import icon_button
from nnsim.gui.widgets.escaping import as_caption, as_tooltip
from nnsim.gui.widgets.layouts import STRETCH, column, panel, row
from nnsim.gui.widgets.theme import px

if TYPE_CHECKING:  # It brings the plots with it, which the gallery need not wait for.
    from nnsim.gui.workbench.workbench import Workbench

LEAST_TAB_WIDTH = 150


class _TabBar(QTabBar):
    """Tabs give up room only while they can still be read. After that the row scrolls."""

    def minimumTabSizeHint(self, index: int) -> QSize:
        whole = self.tabSizeHint(index)
        return QSize(min(whole.width(), px(LEAST_TAB_WIDTH)), whole.height())


class Tabs(QWidget):
    """Holds the open documents. Each gets its workbench when it comes to the front."""

    added = Signal(object)  # a Session
    removed = Signal(object)  # a Session
    switched = Signal()
    retitled = Signal()
    close_asked = Signal(object)  # a Controller

    def __init__(self) -> None:
        super().__init__()
        self.controllers: list[Controller] = []
        self._workbenches: dict[Controller, Workbench] = {}
        self._front: Controller | None = None
        self._body: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)
        # Widgets and their slots refer to one another, so only Python's collector frees what they showed.
        # Left to itself it counts objects, not bytes, and may not run for a long time.
        self._collect_later = QTimer(self, singleShot=True, interval=0)
        self._collect_later.timeout.connect(gc.collect)

    @property
    def current(self) -> Workbench | None:
        return self._workbenches.get(self._front) if self._front else None

    def clear(self) -> None:
        """Drop every widget, before a change of style would have to be applied to them all."""
        for controller, workbench in self._workbenches.items():
            workbench.save_view_state()
            if controller is not self._front:  # That may be in the middle of the event that asked for this.
                shiboken6.delete(workbench)
        self._workbenches.clear()
        if self._body:
            self._body.setParent(None)
            self._body.deleteLater()

    def build(self, beside_tabs: QWidget, at_right: Sequence[QWidget]) -> None:
        self.gallery = Gallery()
        self.bar = _TabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideRight)
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.setUsesScrollButtons(True)
        self.bar.addTab(self.tr("Lessons"))
        self._pages = QStackedWidget()
        self._pages.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._pages.addWidget(self.gallery)
        self.top = panel(
            row(self.bar, beside_tabs, STRETCH, *at_right, spacing=4, margins=(8, 2, 12, 0)), "tabRow"
        )
        self.top.setFixedHeight(px(36))
        for controller in self.controllers:
            self._add_tab(controller)
        if self._front:
            self.bring(self._front)
        self._body = panel(column(self.top, (self._pages, 1), spacing=0))
        self._show_front()
        self._layout.addWidget(self._body)
        self._body.show()
        self._pages.setFocus()
        self.bar.currentChanged.connect(self._switch)

    def add(self, session: Session) -> Controller:
        session.setParent(self)
        controller = KINDS[session.experiment.kind].controller(session)
        self.controllers.append(controller)
        session.touched.connect(self._retitle)
        self.added.emit(session)
        self._add_tab(controller)
        self.bring(controller)
        return controller

    def remove(self, controller: Controller) -> None:
        session, index = controller.session, self.controllers.index(controller) + 1
        controller.player.pause()
        cancel_jobs(session)
        self.controllers.remove(controller)
        workbench = self._workbenches.pop(controller, None)
        self.bar.removeTab(index)
        if workbench:
            self._pages.removeWidget(workbench)
            workbench.deleteLater()
        self.removed.emit(session)
        session.undo_stack.blockSignals(True)
        session.destroyed.connect(self._collect_later.start)
        session.deleteLater()

    def holding(self, path: Path) -> Controller | None:
        """The tab whose file this is. No two tabs have the same."""
        return next(
            (each for each in self.controllers if each.session.path and same_file(each.session.path, path)),
            None,
        )

    def bring(self, controller: Controller) -> None:
        self.bar.setCurrentIndex(self.controllers.index(controller) + 1)

    def turn(self, steps: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + steps) % self.bar.count())

    def commit_typing(self) -> None:
        """A value that is typed but not yet entered takes effect."""
        if isinstance(field := self.window().focusWidget(), QLineEdit):
            field.clearFocus()

    def settle(self) -> None:
        """Stop the run and commit any typing, so that the documents stand still."""
        self.pause()
        self.commit_typing()

    def pause(self) -> None:
        for controller in self.controllers:
            controller.player.pause()

    def showEvent(self, event: QShowEvent) -> None:
        self._pages.setFocus()

    def _add_tab(self, controller: Controller) -> None:
        index = self.bar.addTab("")
        closer = icon_button("close", self.tr("Close"), partial(self.close_asked.emit, controller), 13)
        self.bar.setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)
        self._retitle(controller.session)

    def _switch(self, index: int) -> None:
        self.pause()
        self._front = self.controllers[index - 1] if index > 0 else None
        self._show_front()
        # Left to itself the focus lands in the first field, which would swallow Space.
        self._pages.setFocus()
        self.switched.emit()

    def _show_front(self) -> None:
        if (front := self._front) and front not in self._workbenches:
            self._workbenches[front] = KINDS[front.experiment.kind].workbench(front)
            self._pages.addWidget(self._workbenches[front])
        self._pages.setCurrentWidget(self.current or self.gallery)

    def _retitle(self, session: Session) -> None:
        caption = as_caption(session.title[:40]) + (" •" if session.modified else "")
        for index, controller in enumerate(self.controllers, start=1):
            if controller.session is session and caption != self.bar.tabText(index):
                self.bar.setTabText(index, caption)
                self.bar.setTabToolTip(index, as_tooltip(str(session.path or session.title)))
                self.bar.updateGeometry()  # Qt leaves this out while the bar is hidden.
                self.retitled.emit()
