"""The heading of a previewed table, which shows and sets each column's role and kind."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent, QPainter, QShortcut
from PySide6.QtWidgets import QHeaderView

from nnsim.data.tables import guessing
from nnsim.data.tables.table import Kind, Role, Table
from nnsim.gui.data.rows import RowTable
from nnsim.gui.shell.commands import SEPARATOR, Command, pop_up
from nnsim.gui.shell.theme import font, px, theme

LINE = 21


class ColumnHeading(QHeaderView):
    changed = Signal(object)  # the table as it would be

    def __init__(self, grid: RowTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, grid)
        self._grid = grid
        self.table: Table | None = None
        self._roles: dict[Role, str] = {
            "input": self.tr("Input"),
            "target": self.tr("Target"),
            "ignored": self.tr("Ignored"),
        }
        self._kinds: dict[Kind, str] = {
            "number": self.tr("Number"),
            "category": self.tr("Category"),
            "sequence": self.tr("Sequence"),
        }
        self._reasons = {
            "id": self.tr("An id"),
            "row_number": self.tr("Row number"),
            "text": self.tr("Free text"),
            "constant": self.tr("Constant"),
            "empty": self.tr("Empty"),
        }
        grid.setHorizontalHeader(self)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        shortcut = QShortcut(QKeySequence("Alt+Down"), grid, context=Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(lambda: self.offer(grid.currentIndex().column()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(0, px(3 * LINE + 6))

    def paintSection(self, painter: QPainter, area: QRect, rank: int) -> None:
        if self.table is None or rank >= len(self.table.columns):
            return
        column, colours = self.table.columns[rank], theme()
        fill, ink = {
            "input": (colours.tint, colours.positive_text),
            "target": (colours.ink, colours.paper),
            "ignored": (colours.panel, colours.muted),
        }[column.role]
        name, role, kind = (
            QRect(area.left() + px(4), area.top() + px(LINE * line), area.width() - px(8), px(LINE))
            for line in range(3)
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(role, px(6), px(6))
        painter.fillRect(area.left(), area.bottom() - 1, area.width(), 1, QColor(colours.line))
        reason = self._reasons.get(column.reason) if column.role == "ignored" else None
        for place, text, colour, bold in (
            (name, column.name, colours.muted if column.role == "ignored" else colours.ink, True),
            (role, f"{self._roles[column.role]} ▾", ink, False),
            (kind, reason or self._kinds[column.kind], colours.muted, False),
        ):
            painter.setFont(font(14 if bold else 13.5, bold))
            painter.setPen(QColor(colour))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, place.width())
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, shown)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.offer(self.logicalIndexAt(event.position().toPoint()))

    def offer(self, rank: int) -> None:
        """If the column is among several with selected cells, the choice is for them all."""
        table = self.table
        if rank < 0 or table is None:
            return
        spans, column = self._grid.selectionModel().selection(), table.columns[rank]
        chosen = {
            each for k in range(spans.count()) for each in range(spans.at(k).left(), spans.at(k).right() + 1)
        }
        ranks = sorted(chosen) if rank in chosen and len(chosen) < len(table.columns) else [rank]

        def choose(field: str, value: str) -> None:
            is_target = value == "target"
            self.changed.emit(
                guessing.with_target(table, rank)
                if is_target
                else table.with_columns(ranks, **{field: value})
            )

        roles, kinds = (
            [
                Command(
                    caption, partial(choose, field, key), checked=partial(getattr(column, field).__eq__, key)
                )
                for key, caption in captions.items()
            ]
            for field, captions in (("role", self._roles), ("kind", self._kinds))
        )
        pop_up(
            [*roles, SEPARATOR, *kinds],
            self.viewport(),
            QPoint(self.sectionViewportPosition(rank), self.height()),
        )
