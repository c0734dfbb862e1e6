"""Short ways to lay widgets out."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from nnsim.gui.widgets.theme import font, px

# In a row or column, STRETCH is empty space that grows, and (item, n) gives an item a share of the growth.
STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Margins = tuple[int, int, int, int]
L = TypeVar("L", bound=QBoxLayout)


def row(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout, items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout, items, spacing, margins)


def panel(layout: QLayout, name: str = "") -> QFrame:
    """`name` picks the look, in resources/style.qss."""
    made = QFrame()
    made.setObjectName(name)
    made.setLayout(layout)
    return made


def stack(*pages: QWidget) -> QStackedWidget:
    """It takes whatever room it is given, so that turning a page moves nothing else."""
    made = QStackedWidget()
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    for page in pages:
        made.addWidget(page)
    return made


def label(text: str = "", tone: str = "", size: float = 15, bold: bool = False, wrap: bool = False) -> QLabel:
    """Always plain text. `tone` is muted, accent, good or warning."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("tone", tone)
    made.setFont(font(size, bold))
    made.setWordWrap(wrap)
    return made


def heading(text: str = "") -> QLabel:
    return label(text, size=16, bold=True)


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Change a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _filled(make: Callable[[], L], items: tuple[Item, ...], spacing: int, margins: Margins) -> L:
    layout = make()
    layout.setSpacing(px(spacing))
    layout.setContentsMargins(*map(px, margins))
    for entry in items:
        item, share = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addWidget(item, share)
    return layout
