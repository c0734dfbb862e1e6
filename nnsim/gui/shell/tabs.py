"""The row of tabs and the pages behind it: the gallery, then a workbench for each open document."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from nnsim.app.kinds import KINDS
from nnsim.app.session import Session
from nnsim.documents.outputs import same_file
from nnsim.gui.shell.gallery import Gallery
from nnsim.gui.widgets.controls import icon_button
from nnsim.gui.widgets.escaping import as_caption, as_tooltip
from nnsim.gui.widgets.layouts import STRETCH, column, panel, row
from nnsim.gui.widgets.theme import px

if TYPE_CHECKING:
    from nnsim.gui.workbench.workbench import Workbench


class Tabs(QWidget):
    switched = Signal()
    retitled = Signal()
    close_asked = Signal(object)  # a Workbench

    def __init__(self, beside_tabs: QWidget, at_right: Sequence[QWidget]) -> None:
        super().__init__()
        self.gallery = Gallery()
        self.workbenches: list[Workbench] = []
        self.bar = QTabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideRight)
        self.bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.bar.setUsesScrollButtons(False)
        self.bar.addTab(self.tr("Lessons"))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.gallery)
        top = panel(
            row(self.bar, beside_tabs, STRETCH, *at_right, spacing=4, margins=(8, 2, 12, 0)), "tabRow"
        )
        top.setFixedHeight(px(36))
        self.top = top
        self.setLayout(column(top, (self._pages, 1), spacing=0))
        self.bar.currentChanged.connect(self._switch)
        self._pages.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def current(self) -> Workbench | None:
        index = self.bar.currentIndex()
        return self.workbenches[index - 1] if index > 0 else None

    def add(self, session: Session) -> Workbench:
        workbench = KINDS[session.experiment.kind].workbench(session)
        self.workbenches.append(workbench)
        self._pages.addWidget(workbench)
        index = self.bar.addTab("")
        closer = icon_button("close", self.tr("Close"), lambda: self.close_asked.emit(workbench), 13)
        self.bar.setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)
        session.changed.connect(self._retitle)
        self._retitle()
        return workbench

    def holding(self, path: Path) -> Workbench | None:
        """The tab whose file this is. No two tabs have the same."""
        return next(
            (each for each in self.workbenches if each.session.path and same_file(each.session.path, path)),
            None,
        )

    def bring(self, workbench: Workbench) -> None:
        self.bar.setCurrentIndex(self.workbenches.index(workbench) + 1)

    def turn(self, steps: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + steps) % self.bar.count())

    def remove(self, workbench: Workbench) -> None:
        workbench.player.pause()
        index = self.workbenches.index(workbench) + 1
        self.workbenches.remove(workbench)
        self._pages.removeWidget(workbench)
        self.bar.removeTab(index)
        workbench.deleteLater()

    def showEvent(self, event: QShowEvent) -> None:
        self._pages.setFocus()

    def _switch(self, index: int) -> None:
        for workbench in self.workbenches:
            workbench.player.pause()
        self._pages.setCurrentIndex(index)
        # Left to itself the focus lands in the first field, which would swallow Space.
        self._pages.setFocus()
        self.switched.emit()

    def _retitle(self) -> None:
        for index, workbench in enumerate(self.workbenches, start=1):
            session = workbench.session
            caption = as_caption(session.title[:40]) + (" •" if session.modified else "")
            if caption != self.bar.tabText(index):
                self.bar.setTabText(index, caption)
                self.bar.setTabToolTip(index, as_tooltip(str(session.path or session.title)))
                self.retitled.emit()
