"""A printable worksheet: a page for each variant, and then the worked key."""

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from nnsim.app.translation import say
from nnsim.engine.core.exercises import Exercise
from nnsim.engine.core.messages import Message
from nnsim.engine.core.work import Work
from nnsim.gui.widgets.theme import THEMES, font, set_theme, theme
from nnsim.gui.widgets.typesetting import Typesetter, bold

MOST_VARIANTS = 500
FIGURE_HEIGHT = 245
BLANKS_ACROSS = 3
DIGITS = 4

Page = tuple[Exercise, Callable[[QPainter, QRectF], None]]


@contextmanager
def _on_paper() -> Iterator[None]:
    """Print is light and of the usual size, whatever the window is."""
    shown = theme()
    set_theme(THEMES["light"])
    try:
        yield
    finally:
        set_theme(shown)


class Worksheet(QObject):
    def __init__(self, title: str, page_of: Callable[[int], Page]) -> None:
        super().__init__()
        self._title, self._page_of = title, page_of

    def write(self, variants: int) -> Work[bytes]:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(buffer)
        writer.setResolution(96)
        writer.setTitle(self._title)
        writer.setCreator("nnsim")
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(16, 14, 16, 14), QPageLayout.Unit.Millimeter)
        with QPainter(writer) as painter:
            for number in range(2 * variants):
                is_key, variant = divmod(number, variants)
                if number:
                    writer.newPage()
                with _on_paper():
                    (self._key if is_key else self._sheet)(painter, variant, self._page_of(variant))
                yield number / (2 * variants)
        return bytes(buffer.data().data())

    def _sheet(self, painter: QPainter, variant: int, page: Page) -> None:
        exercise, paint_figure = page
        typesetter = Typesetter(12, links=False)
        name = self.tr("Name: ______________________")
        heading = self._heading(self.tr("{title}: variant {number}"), variant)
        top = self._flow(painter, f"{heading}<p>{name}</p><p>{html.escape(say(exercise.task))}</p>", 0)
        painter.save()
        paint_figure(painter, QRectF(0, top, self._writer.width(), FIGURE_HEIGHT))
        painter.restore()
        blanks, cells = "", 0
        for item in exercise.working:
            if isinstance(item, Message):
                blanks += f'<tr><td colspan="{BLANKS_ACROSS}">{bold(item)}</td></tr>'
                cells = 0
            elif item.expression is not None:
                blanks += "<tr>" * (cells % BLANKS_ACROSS == 0)
                blanks += f'<td width="33%">{typesetter.name(item)} = ______________</td>'
                cells += 1
        table = f'<table width="100%" cellpadding="4">{blanks}</table>'
        self._flow(painter, typesetter.givens(exercise.givens) + table, top + FIGURE_HEIGHT)

    def _key(self, painter: QPainter, variant: int, page: Page) -> None:
        typesetter = Typesetter(DIGITS, links=False)
        text = self._heading(self.tr("{title}: key to variant {number}"), variant)
        for item in page[0].working:
            text += (
                f"<p>{bold(item)}</p>" if isinstance(item, Message) else f"<div>{typesetter.line(item)}</div>"
            )
        self._flow(painter, text, 0)

    def _heading(self, template: str, variant: int) -> str:
        title = html.escape(template.format(title=self._title, number=variant + 1))
        return f'<p style="font-size:22px"><b>{title}</b></p>'

    def _flow(self, painter: QPainter, text: str, top: float) -> float:
        """Set rich text from `top` down, over more pages if need be. Returns where it ended."""
        document, width, height = QTextDocument(), self._writer.width(), self._writer.height()
        document.setDefaultFont(font(15))
        document.setHtml(text)
        frame = document.rootFrame().frameFormat()
        frame.setMargin(0)
        document.rootFrame().setFrameFormat(frame)
        document.setPageSize(QSizeF(width, height - top))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette(QColor(theme().paper))
        for page in range(document.pageCount()):
            if page:
                self._writer.newPage()
            painter.save()
            painter.translate(0, (0 if page else top) - page * (height - top))
            painter.setClipRect(QRectF(0, page * (height - top), width, height - top))
            document.documentLayout().draw(painter, context)
            painter.restore()
        return top + document.documentLayout().blockBoundingRect(document.lastBlock()).bottom() + 8
