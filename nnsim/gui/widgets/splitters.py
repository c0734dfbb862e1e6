"""Dividers that the user can drag, and that otherwise stay where they are."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QToolButton, QWidget

from nnsim.gui.widgets.layouts import STRETCH, column
from nnsim.gui.widgets.theme import icon, px, theme

GUTTER = 14
LEAST_PANE = 250


class FoldButton(QToolButton):
    """A slim arrow at the edge of a panel, which points the way that the edge will go."""

    def __init__(self, fold_tip: str, unfold_tip: str, towards_left: bool) -> None:
        super().__init__()
        self._tips, self._towards_left = (fold_tip, unfold_tip), towards_left
        self.setFixedSize(px(GUTTER), px(56))
        self.setIconSize(QSize(px(16), px(16)))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setObjectName("fold")
        self.show_folded(False)

    def show_folded(self, folded: bool) -> None:
        self.setIcon(icon("chevron-left" if self._towards_left != folded else "chevron-right", theme().muted))
        self.setToolTip(self._tips[folded])
        self.setAccessibleName(self._tips[folded])


class ShareSplitter(QSplitter):
    """Two panes side by side. The left has `share` of the width, or all of it while the right is `folded`."""

    remembered = ("share", "folded")

    def __init__(self, left: QWidget, right: QWidget, share: float, button: FoldButton) -> None:
        super().__init__(Qt.Orientation.Horizontal, handleWidth=px(GUTTER))
        self.share, self.folded, self.button = share, False, button
        for pane in (left, right):
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            pane.setMinimumSize(px(LEAST_PANE), px(120))
            self.addWidget(pane)
        self.setCollapsible(0, False)
        self.handle(1).setLayout(column(STRETCH, button, STRETCH))
        self.splitterMoved.connect(self._note_drag)
        button.clicked.connect(lambda: self.fold(not self.folded))

    def fold(self, folded: bool) -> None:
        self.folded = folded
        share = 1 if folded else self.share
        self.setSizes([round(10_000 * share), round(10_000 * (1 - share))])
        self.button.show_folded(folded)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fold(self.folded)

    def _note_drag(self) -> None:
        left, right = self.sizes()
        self.folded = right == 0
        self.share = self.share if self.folded else left / (left + right)
        self.button.show_folded(self.folded)


class StripSplitter(QSplitter):
    """A strip of `least` height under a pane that takes the rest. The user can drag it `extra` taller."""

    remembered = ("extra",)

    def __init__(self, pane: QWidget, strip: QWidget, least: int) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=px(4))
        self._least, self.extra = least, 0
        strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        strip.setMinimumHeight(least)
        self.addWidget(pane)
        self.addWidget(strip)
        self.splitterMoved.connect(lambda: setattr(self, "extra", self.sizes()[1] - least))

    def enlarge(self, height: int) -> None:
        """As near to `height` as leaves the pane its room. With 0 it goes back to its least."""
        self.extra = max(0, height - self._least)
        self._share_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out()

    def _share_out(self) -> None:
        strip = self._least + self.extra
        self.setSizes([self.height() - self.handleWidth() - strip, strip])
