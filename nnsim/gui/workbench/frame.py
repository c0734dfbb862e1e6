"""Where the parts of a workbench lie. None of them moves or changes size because of what it shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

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
        top: list[QWidget],
        centre: ShareSplitter,
        notices: NoticeBar,
        job_bar: QWidget,
        explanation: QWidget,
        time: QWidget,
    ) -> None:
        super().__init__()
        compact = theme().compact
        upper = QWidget()
        upper.setLayout(
            column(*top, (centre, 1), row((NoticeSlot(notices, upper), 3), (job_bar, 1)), spacing=4)
        )
        self.strip = StripSplitter(upper, explanation, px(STRIP_HEIGHT[compact]))
        time.setObjectName("time")
        time.setFixedHeight(px(TIME_HEIGHT[compact]))
        middle = row(setup, (column(self.strip, margins=(0, 6, 10, 6)), 1), spacing=0)
        self.setLayout(column((middle, 1), time, spacing=0))
