"""Where the parts of a workbench lie. None of them moves or changes size because of what it shows."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from nnsim.gui.widgets.layouts import column, row
from nnsim.gui.widgets.notices import NoticeBar, NoticeSlot
from nnsim.gui.widgets.splitters import FoldButton, ShareSplitter, StripSplitter
from nnsim.gui.widgets.theme import px, theme

# Before scaling, in the full frame and in the compact one.
STRIP_HEIGHT = 128, 108
TIME_HEIGHT = 72, 60


class SetupArea(QWidget):
    """The set-up panel, and beside it the button that folds it away."""

    remembered = ("folded",)

    def __init__(self, content: QWidget, width: int) -> None:
        super().__init__()
        content.setObjectName("setupBody")
        content.setContentsMargins(
            px(8 if theme().compact else 12), px(8), px(6 if theme().compact else 10), px(6)
        )
        self.area = QScrollArea(widgetResizable=True)
        self.area.setObjectName("setup")
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.area.setWidget(content)
        self.area.setFixedWidth(px(width))
        self.button = FoldButton(
            self.tr("Fold the set-up away"), self.tr("Show the set-up"), towards_left=True
        )
        self.button.clicked.connect(self.toggle)
        self.setLayout(row(self.area, self.button, spacing=0))

    @property
    def folded(self) -> bool:
        return self.area.isHidden()

    @folded.setter
    def folded(self, folded: bool) -> None:
        self.area.setHidden(folded)
        self.button.show_folded(folded)

    def toggle(self) -> None:
        self.folded = not self.folded


class Frame(QWidget):
    """Set-up at the left; the guide over the stage and its view; then a notice, the explanation and time."""

    def __init__(
        self,
        setup: SetupArea,
        top: Sequence[QWidget],
        centre: ShareSplitter,
        notices: NoticeBar,
        explanation: QWidget,
        time: tuple[QWidget, QWidget, QLayout],
    ) -> None:
        """`time` is the transport, the timeline, and whatever goes in the corner after them."""
        super().__init__()
        compact, (transport, timeline, corner) = theme().compact, time
        upper, foot = QWidget(), QFrame()
        curve: QWidget
        self.strip = StripSplitter(upper, explanation, px(STRIP_HEIGHT[compact]))
        if compact:  # In large type the guide and the formula need the whole width, and no line is spare.
            upper.setLayout(column(*top, (row(setup, (centre, 1), spacing=0), 1), spacing=4))
            middle, curve = row(self.strip, margins=(6, 4, 6, 4)), NoticeSlot(notices, foot, timeline)
        else:
            upper.setLayout(column(*top, (centre, 1), NoticeSlot(notices, upper), spacing=4))
            middle, curve = row(setup, (row(self.strip, margins=(0, 6, 10, 6)), 1), spacing=0), timeline
        foot.setLayout(row(transport, (curve, 1), corner, spacing=20, margins=(10, 3, 10, 2)))
        foot.setObjectName("time")
        foot.setFixedHeight(px(TIME_HEIGHT[compact]))
        self.setLayout(column((middle, 1), foot, spacing=0))
