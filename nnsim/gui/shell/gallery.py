"""The Lessons tab: one click opens a lesson or a blank experiment."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLineEdit, QScrollArea, QSizePolicy, QWidget

from nnsim.app import preferences
from nnsim.app.kinds import KINDS, Kind
from nnsim.app.translation import localised, say
from nnsim.documents import files, lessons
from nnsim.documents.document import About
from nnsim.engine.core.messages import Message
from nnsim.gui.widgets.escaping import as_tooltip
from nnsim.gui.widgets.layouts import STRETCH, column, heading, label, panel, row
from nnsim.gui.widgets.theme import font, icon, px, theme

CARD_WIDTH = 290
GAP = 12
SUPERVISED = Message("Gallery", "Supervised")
UNSUPERVISED = Message("Gallery", "Unsupervised")
BLANK_WIDTH = 220
MARGIN = 32
MOST_RECENT = 4


class Card(QAbstractButton):
    """A picture beside a title and a line or two."""

    def __init__(self, title: str, summary: str, picture_side: int, height: int, badge: str = "") -> None:
        super().__init__()
        self._side = px(picture_side)
        self.setAccessibleName(title)
        self.setAccessibleDescription(summary)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMinimumHeight(px(height))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.keywords = _searchable(title, summary, badge)
        words = [label(title, size=16, bold=True, wrap=True), label(summary, "muted", 14, wrap=True)]
        words += [label(badge, "accent", 12.5)] if badge else []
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
    needs_thumbnail = Signal()

    def __init__(self, name: str, about: About) -> None:
        badge = say(SUPERVISED if about.supervised else UNSUPERVISED)
        super().__init__(localised(about.title), localised(about.summary), 84, height=108, badge=badge)
        guide = [words for step in about.guide for words in step.text.values()]
        self.keywords = _searchable(
            self.keywords, name, about.keywords, *about.title.values(), *about.summary.values(), *guide
        )
        self._name = name
        self.thumbnail: QPixmap | None = None

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        if self.thumbnail is None:
            self.needs_thumbnail.emit()
        else:
            painter.drawPixmap(area.topLeft(), self.thumbnail)

    def draw_thumbnail(self) -> None:
        area = QRectF(0, 0, self._side, self._side)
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
        self.thumbnail = picture
        self.update()


class FileCard(Card):
    def __init__(self, path: Path) -> None:
        name = path.stem if path.suffix.lower() == files.SUFFIX else path.name
        super().__init__(name[:28], path.parent.name[:32], picture_side=26, height=56)
        self.setToolTip(as_tooltip(str(path)))

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        icon("file-document-outline", theme().muted).paint(painter, area.toRect())


class Section(QWidget):
    """A heading over cards that wrap."""

    def __init__(self, caption: str, cards: Sequence[Card]) -> None:
        super().__init__()
        self.cards = cards
        self._grid = QGridLayout()
        self._grid.setSpacing(px(GAP))
        self.setLayout(
            column(*([heading(caption)] if caption else []), self._grid, spacing=6, margins=(0, 0, 0, 8))
        )

    def arrange(self, columns: int, words: Sequence[str]) -> int:
        """Show the cards that have all of `words`, and say how many those are."""
        shown = [card for card in self.cards if all(word in card.keywords for word in words)]
        for card in self.cards:
            self._grid.removeWidget(card)
        for index, card in enumerate(shown):
            self._grid.addWidget(card, *divmod(index, columns))
        for card in self.cards:
            card.setParent(self)
            card.setVisible(card in shown)
        for index in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(index, int(index < columns))
        self.setVisible(bool(shown))
        return len(shown)


class Gallery(QScrollArea):
    lesson_chosen = Signal(str)
    kind_chosen = Signal(str)
    file_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A thumbnail means opening the lesson, so they come one at a time, after the window has appeared.
        self._drawing = QTimer(self, singleShot=True, interval=5)
        self._drawing.timeout.connect(self._draw_next)

    def _fill(self) -> None:
        """Only when it is first shown, since a launch into a document need not wait for it."""
        catalogue = lessons.catalogue()
        self.blanks = {key: BlankCard(kind) for key, kind in KINDS.items()}
        self.cards = {name: LessonCard(name, about) for name, about in catalogue.items()}
        for key, blank in self.blanks.items():
            _on_click(blank, partial(self.kind_chosen.emit, key))
        for name, card in self.cards.items():
            _on_click(card, partial(self.lesson_chosen.emit, name))
            card.needs_thumbnail.connect(self._drawing.start)
        self.search = QLineEdit(placeholderText=self.tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.tr("Search the lessons"))
        self.search.setFixedSize(px(200), px(30))
        self.search.textChanged.connect(self._arrange)
        self._nothing = label(self.tr("No lesson has those words."), "muted")
        self.recent = Section("", [])
        self._sections = [Section("", [*self.blanks.values()])]
        for playlist, caption in lessons.PLAYLISTS.items():
            self._sections.append(
                Section(
                    say(caption),
                    [self.cards[name] for name, about in catalogue.items() if about.playlist == playlist],
                )
            )
        motto = label(
            self.tr("Draw a network, watch it think, and ask any number where it came from."),
            size=23,
            bold=True,
            wrap=True,
        )
        top = row((motto, 1), self.search, margins=(0, 0, 0, 4))
        self._page = column(
            top,
            self._sections[0],
            self.recent,
            *self._sections[1:],
            self._nothing,
            STRETCH,
            margins=(MARGIN, 16, MARGIN, 10),
        )
        page = panel(self._page)
        page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(page)

    def showEvent(self, event: QShowEvent) -> None:
        if self.widget() is None:
            self._fill()
        paths = [path for path in preferences.recent_files() if path.parent != lessons.FOLDER][:MOST_RECENT]
        cards = [FileCard(path) for path in paths]
        for path, card in zip(paths, cards, strict=True):
            _on_click(card, partial(self.file_chosen.emit, path))
        old, self.recent = self.recent, Section(self.tr("Recent files"), cards)
        self._page.replaceWidget(old, self.recent)
        old.deleteLater()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.widget() is not None:
            self._arrange()
        super().resizeEvent(event)

    def _draw_next(self) -> None:
        waiting = (card for card in self.cards.values() if card.thumbnail is None)
        if card := next((each for each in waiting if not each.visibleRegion().isEmpty()), None):
            card.draw_thumbnail()
            self._drawing.start()

    def _arrange(self) -> None:
        room, words = self.width() - px(2 * MARGIN - GAP), _searchable(self.search.text()).split()
        columns = max(1, room // px(CARD_WIDTH + GAP))
        found = [section.arrange(columns, words) for section in (self.recent, *self._sections[1:])]
        found.append(
            self._sections[0].arrange(min(len(self.blanks), max(1, room // px(BLANK_WIDTH + GAP))), words)
        )
        self._nothing.setVisible(not any(found))


def _searchable(*texts: str) -> str:
    return " ".join(texts).casefold().replace("-", "")


def _on_click(card: Card, respond: Callable[[], object]) -> None:
    card.clicked.connect(lambda: respond())
