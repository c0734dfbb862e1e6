"""A printable worksheet: a page for each variant, and then the worked key."""

from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate, groupby

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPainterPath, QPdfWriter

from nnsim.app.translation import say
from nnsim.engine.core.exercises import Exercise
from nnsim.engine.core.formula import Equation
from nnsim.engine.core.messages import Message
from nnsim.engine.core.work import Work
from nnsim.gui.widgets.formula.boxes import Box, beside, box_of, group, paint
from nnsim.gui.widgets.formula.fitting import in_full
from nnsim.gui.widgets.formula.markup import Style, line_of, name_of
from nnsim.gui.widgets.theme import THEMES, font, set_theme, theme

MOST_VARIANTS = 500
FIGURE_HEIGHT = 245
BLANKS_ACROSS = 4
DIGITS, GIVEN_DIGITS = 4, 12
TYPE_SIZE = 15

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
        writer = QPdfWriter(buffer)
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
                    (self._key if is_key else self._sheet)(
                        _Flow(writer, painter), variant, self._page_of(variant)
                    )
                yield number / (2 * variants)
        return bytes(buffer.data().data())

    def _sheet(self, flow: "_Flow", variant: int, page: Page) -> None:
        exercise, paint_figure = page
        flow.heading(self.tr("{title}: variant {number}").format(title=self._title, number=variant + 1), 22)
        flow.words(self.tr("Name: ______________________"))
        flow.words(say(exercise.task))
        flow.figure(paint_figure)
        givens = (line_of(each, Style(GIVEN_DIGITS)) for each in exercise.givens)
        flow.side_by_side([beside([box_of(sum(each.sides, each.name)), Box(1.2, 1.2)]) for each in givens])
        for _, items in groupby(exercise.working, lambda item: isinstance(item, Message)):
            blanks = []
            for item in items:
                if isinstance(item, Message):
                    flow.heading(say(item))
                elif item.expression is not None:
                    blanks.append(_blank(item, flow.width / BLANKS_ACROSS))
            flow.side_by_side(blanks)

    def _key(self, flow: "_Flow", variant: int, page: Page) -> None:
        flow.heading(
            self.tr("{title}: key to variant {number}").format(title=self._title, number=variant + 1), 22
        )
        for item in page[0].working:
            if isinstance(item, Message):
                flow.heading(say(item))
            else:
                flow.formula(in_full([item], Style(DIGITS, stacked=False), flow.width))


def _blank(equation: Equation, width: float) -> Box:
    """Its name and a line to write on, `width` ems in all."""
    name, relation = name_of(equation.result)
    label, line = box_of((*name, relation)), QPainterPath()
    line.addRect(label.width, 0.2, width - label.width - 1, 0.04)
    return group([(0, 0, label), (0, 0, Box(width, 1.0, 0.3, shape=line))])


class _Flow:
    """Sets things one under another, and turns the page when the next would not fit."""

    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter, self._top = writer, painter, 0.0
        self.width = writer.width() / TYPE_SIZE  # in ems

    def heading(self, text: str, size: float = TYPE_SIZE) -> None:
        self._top += 6 * bool(self._top)
        self.words(text, size, bold=True)

    def words(self, text: str, size: float = TYPE_SIZE, bold: bool = False) -> None:
        self._painter.setFont(font(size, bold))
        self._painter.setPen(QColor(theme().ink))
        page, wrap = QRectF(0, 0, self._writer.width(), self._writer.height()), Qt.TextFlag.TextWordWrap
        height = self._painter.boundingRect(page, wrap, text).height()
        # A heading stays with what follows it.
        self._painter.drawText(self._take(height, spare=3 * TYPE_SIZE * bold), wrap, text)

    def figure(self, paint_figure: Callable[[QPainter, QRectF], None]) -> None:
        area = self._take(FIGURE_HEIGHT)
        self._painter.save()
        paint_figure(self._painter, area)
        self._painter.restore()

    def formula(self, box: Box) -> None:
        """In smaller type if it is wider than the page."""
        size = TYPE_SIZE * min(1, self.width / box.width)
        paint(
            self._painter,
            box,
            QPointF(0, self._take(box.height * size).top() + box.ascent * size),
            size,
            theme(),
        )

    def side_by_side(self, boxes: list[Box]) -> None:
        while boxes:
            count = max(1, bisect(list(accumulate(box.width for box in boxes)), self.width + 0.01))
            self.formula(beside(boxes[:count]))
            boxes = boxes[count:]

    def _take(self, height: float, spare: float = 0) -> QRectF:
        if self._top and self._top + height + spare > self._writer.height():
            self._writer.newPage()
            self._top = 0.0
        area = QRectF(0, self._top, self._writer.width(), height)
        self._top += height + 3
        return area
