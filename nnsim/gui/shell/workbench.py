"""The frame that every kind of experiment shares: set-up, stage, explanation and time."""

from collections.abc import Mapping
from time import perf_counter
from typing import ClassVar, Generic, NamedTuple

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSplitter, QStackedWidget, QWidget

from nnsim.documents.document import E
from nnsim.engine.messages import Message
from nnsim.gui.plots.timeline import TimelinePlot
from nnsim.gui.shell.commands import Menu
from nnsim.gui.shell.explanation import ExplanationPanel
from nnsim.gui.shell.guide import GuideBar
from nnsim.gui.shell.layouts import column, panel, row
from nnsim.gui.shell.notices import Notice, NoticeBar
from nnsim.gui.shell.player import Player
from nnsim.gui.shell.session import Session
from nnsim.gui.shell.theme import px
from nnsim.gui.shell.transport import Transport
from nnsim.gui.shell.views import View, ViewSwitcher
from nnsim.gui.shell.wording import say

# While a run hurries, numbers and plots change no faster than anyone could read them,
# and take no more than a share of the time.
DETAIL_SECONDS = 0.06
DETAIL_SHARE = 0.2


class StepSize(NamedTuple):
    caption: str
    length: float = 1.0  # of its animation, relative to other sizes


class Workbench(QWidget, Generic[E]):
    """A subclass builds its parts, passes them to `assemble`, and draws the session's experiment.

    It keeps nothing that must outlive it: a change of theme builds it anew.
    """

    # Files with these suffixes open in a new workbench of this kind, unless the one in front takes them.
    suffixes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, session: Session[E], sizes: Mapping[str, StepSize]) -> None:
        super().__init__()
        self.session = session
        self.player = Player(session, {key: size.length for key, size in sizes.items()})
        self.player.setParent(self)
        self.guide = GuideBar(session.document)
        self.notices = NoticeBar()
        self.explanation = ExplanationPanel()
        self.transport = Transport(session, self.player, {key: size.caption for key, size in sizes.items()})
        self.timeline = TimelinePlot()
        self._details_due = 0.0

    @classmethod
    def blank(cls) -> E:
        """The experiment that New opens."""
        raise NotImplementedError

    @classmethod
    def paint_thumbnail(cls, experiment: E, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def refresh_stage(self) -> None:
        """Called on every change and for every frame of an animation."""
        raise NotImplementedError

    def refresh_details(self) -> None:
        """Bring the set-up, explanation, notice and timeline up to date, and offer the views that apply."""
        raise NotImplementedError

    def menus(self) -> list[Menu]:
        """This workbench's own menus in the menu bar."""
        return []

    def receive(self, content: QMimeData) -> bool:
        """Take something pasted or dropped. False means that it is of no use here."""
        return False

    def assemble(self, setup: QWidget, stage: QWidget, views: Mapping[str, tuple[str, View]]) -> None:
        self.views = ViewSwitcher(self.session.document.viewing, views)
        setup.setObjectName("setupBody")
        setup.setContentsMargins(px(14), px(8), px(12), px(6))
        self.setup_area = QScrollArea(widgetResizable=True)
        self.setup_area.setObjectName("setup")
        self.setup_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setup_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setup_area.setWidget(setup)
        self._stage = QStackedWidget()
        self._stage.addWidget(stage)
        self._split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=px(8))
        self._split.addWidget(self.explanation)
        self._aside = panel(column(self._split, margins=(14, 8, 12, 6)), "aside")
        centre = column(self.guide, (self._stage, 1), self.notices, spacing=6, margins=(14, 8, 14, 6))
        time = panel(row(self.transport, (self.timeline, 1), spacing=24, margins=(14, 4, 14, 2)), "time")
        time.setFixedHeight(px(110))
        self.setLayout(
            column((row(self.setup_area, (centre, 1), self._aside, spacing=0), 1), time, spacing=0)
        )
        self._place_views()

        self.views.resized.connect(self._place_views)
        self.explanation.spread.connect(self._place_views)
        self.timeline.dragged.connect(self._seek)
        self.player.animated.connect(self.refresh_stage)
        self.player.started.connect(self.notices.dismiss)
        self.session.edited.connect(self.notices.dismiss)
        self.session.refused.connect(self.refuse)
        self.session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self, at_once: bool = False) -> None:
        self.refresh_stage()
        self.transport.refresh()
        began = perf_counter()
        if at_once or not self.player.hurrying or began > self._details_due:
            self.refresh_details()
            self.views.refresh()
            self._details_due = began + max(DETAIL_SECONDS, (perf_counter() - began) / DETAIL_SHARE)

    def refuse(self, message: Message) -> None:
        self.notices.tell(Notice(say(message), "warning"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setup_area.setFixedWidth(max(px(226), min(round(self.width() * 0.181), px(300))))
        self._aside.setFixedWidth(max(px(284), min(round(self.width() * 0.26), px(520))))

    def _seek(self, time: float) -> None:
        self.player.seek(self.session.experiment.moment_at(time))

    def _place_views(self) -> None:
        if self.session.document.viewing.enlarged:
            self._stage.removeWidget(self.views)
            self._stage.setCurrentIndex(self._stage.addWidget(self.views))
            self.views.show()
        else:
            self._stage.removeWidget(self.views)
            self._split.addWidget(self.views)
            self.views.setVisible(not self.explanation.spread_button.isChecked())
            self._split.setSizes([4600, 5400])
