"""The Lessons tab: one click opens a lesson or a blank experiment."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QScrollArea, QWidget

from nnsim.documents import lessons
from nnsim.documents.document import About
from nnsim.gui.shell.kinds import KINDS, Kind
from nnsim.gui.shell.layouts import STRETCH, column, heading, label, panel
from nnsim.gui.shell.theme import font, icon, px, theme
from nnsim.gui.shell.wording import localised, say

CARD_WIDTH = 290
GAP = 12
MARGIN = 36


class Card(QAbstractButton):
    """A picture beside a title and a line or two."""

    def __init__(self, title: str, summary: str, picture_side: int, height: int) -> None:
        super().__init__()
        self._side = px(picture_side)
        self.setAccessibleName(title)
        self.setAccessibleDescription(summary)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMinimumHeight(px(height))
        words = (heading(title), label(summary, "muted", 14, wrap=True))
        self.setLayout(column(STRETCH, *words, STRETCH, spacing=0, margins=(picture_side + 22, 4, 8, 4)))

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, lit = theme(), self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.positive if lit else colours.line), 1))
            painter.setBrush(QColor(colours.tint if lit else colours.panel))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10)
            top = (self.height() - self._side) // 2
            self.paint_picture(painter, QRectF(px(10), top, self._side, self._side))


class BlankCard(Card):
    def __init__(self, kind: Kind) -> None:
        super().__init__(say(kind.caption), say(kind.summary), picture_side=32, height=66)
        self._icon = icon(kind.icon, theme().positive)

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        self._icon.paint(painter, area.toRect())


class LessonCard(Card):
    def __init__(self, name: str, about: About) -> None:
        super().__init__(localised(about.title), localised(about.summary), picture_side=88, height=108)
        self._name = name
        self._thumbnail: QPixmap | None = None

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        if self._thumbnail is None:
            self._thumbnail = self._draw_thumbnail(QRectF(0, 0, area.width(), area.height()))
        painter.drawPixmap(area.topLeft(), self._thumbnail)

    def _draw_thumbnail(self, area: QRectF) -> QPixmap:
        picture = QPixmap(area.size().toSize() * self.devicePixelRatio())
        picture.setDevicePixelRatio(self.devicePixelRatio())
        picture.fill(Qt.GlobalColor.transparent)
        experiment = lessons.load(self._name).experiment
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().paper))
            painter.drawRoundedRect(area, 7, 7)
            KINDS[experiment.kind].workbench.paint_thumbnail(experiment, painter, area.adjusted(6, 6, -6, -6))
        return picture


class CardGrid(QWidget):
    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self._cards = cards
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, px(10))
        self._grid.setSpacing(px(GAP))

    def wrap(self, columns: int) -> None:
        for index, card in enumerate(self._cards):
            self._grid.addWidget(card, *divmod(index, columns))
        for index in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(index, int(index < columns))


class Gallery(QScrollArea):
    lesson_chosen = Signal(str)
    kind_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        catalogue = lessons.catalogue()
        self.blanks = {key: BlankCard(kind) for key, kind in KINDS.items()}
        self.cards = {name: LessonCard(name, about) for name, about in catalogue.items()}
        for key, blank in self.blanks.items():
            _on_click(blank, partial(self.kind_chosen.emit, key))
        for name, card in self.cards.items():
            _on_click(card, partial(self.lesson_chosen.emit, name))
        motto = self.tr("Draw a network, watch it think, and ask any number where it came from.")
        parts: list[QWidget] = [
            label(motto, size=24, bold=True, wrap=True),
            CardGrid([*self.blanks.values()]),
        ]
        for playlist, caption in lessons.PLAYLISTS.items():
            if cards := [self.cards[name] for name, about in catalogue.items() if about.playlist == playlist]:
                parts += [heading(say(caption)), CardGrid(cards)]
        self.setWidget(panel(column(*parts, STRETCH, margins=(MARGIN, 20, MARGIN, 10))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for grid in self.findChildren(CardGrid):
            grid.wrap(max(1, (self.width() - px(2 * MARGIN - GAP)) // px(CARD_WIDTH + GAP)))
        super().resizeEvent(event)


def _on_click(card: Card, respond: Callable[[], object]) -> None:
    card.clicked.connect(lambda: respond())
