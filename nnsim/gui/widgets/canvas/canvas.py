"""A grid to draw on. It changes nothing itself: it reports strokes, and shows what it is given."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from nnsim.app.pen import Pen
from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.pixels import INK, Pixels, blank, shifted
from nnsim.gui.widgets.canvas import strokes
from nnsim.gui.widgets.canvas.grid import Cell, Grid
from nnsim.gui.widgets.canvas.images import pixel_colours
from nnsim.gui.widgets.theme import theme


class Canvas(Grid):
    """With `live`, a freehand stroke is reported piece by piece; otherwise whole, when it ends."""

    painted = Signal(object, int)  # Flags, and the value to give them
    dragged = Signal(int, int)  # down and right, with the move tool
    lifted = Signal()

    def __init__(self, name: str, pen: Pen) -> None:
        super().__init__(name)
        self.pen = pen
        self.live = True
        self.movable = True
        self.gesture = object()  # new for each stroke, so that a stroke can be one undo step
        self.ghost: Pixels | None = None  # a faint picture to trace over
        self.pixels = blank((1, 1))
        self._start: Cell | None = None
        self._latest: Cell = (0, 0)
        self._draft: Flags | None = None
        pen.changed.connect(self._choose_cursor)
        self._choose_cursor()

    @property
    def drawing(self) -> bool:
        return self._start is not None

    def show_pixels(self, pixels: Pixels) -> None:
        if pixels.shape != self.pixels.shape:
            self._start = self._draft = None
        self.pixels = pixels
        super().show_pixels(pixels)

    def press(self, cell: Cell) -> None:
        self.gesture = object()
        if self.pen.tool == "point":
            self.picked.emit(cell)
        elif self.pen.tool != "move" or self.movable:
            self._start = self._latest = cell
            self._reach(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.drawing and not self.caret and (cell := self.cell_at(event.position())) != self._latest:
            self._reach(cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._lift()

    def enter(self, cell: Cell) -> None:
        """A tool that needs a drag takes one Enter at each end."""
        dragging = self.drawing
        if not dragging:
            self.press(cell)
        if dragging or self.pen.tool not in ("line", "region", "move"):
            self._lift()

    def move_caret(self, cell: Cell) -> None:
        super().move_caret(cell)
        if self.drawing:
            self._reach(cell)

    def drop_caret(self) -> None:
        if self.caret and self.drawing:
            self._start = self._draft = None
            self.show_pixels(self.pixels)
            self.lifted.emit()
        super().drop_caret()

    def _lift(self) -> None:
        if self._start is None:
            return
        start, draft, self._start, self._draft = self._start, self._draft, None, None
        if self.pen.tool == "move" and self._latest != start:
            self.dragged.emit(self._latest[0] - start[0], self._latest[1] - start[1])
        elif draft is not None:
            self.painted.emit(draft, self.pen.value)
        self.lifted.emit()
        self.update()

    def paint_over(self, painter: QPainter) -> None:
        hint = QColor(theme().positive)
        hint.setAlphaF(0.28)
        if self.ghost is not None:
            self.paint_flags(painter, (self.ghost == INK) & (self.pixels != INK), hint)
        if self._draft is not None:
            self.paint_flags(painter, self._draft, pixel_colours()[self.pen.value])
        elif self.pointer is not None and not self.drawing:
            width = self.pen.thickness if self.pen.tool in ("brush", "line", "spray") else 1
            self.paint_flags(painter, strokes.line(self.shape, self.pointer, self.pointer, width), hint)

    def _reach(self, cell: Cell) -> None:
        assert self._start is not None
        tool, width, start, previous = self.pen.tool, self.pen.thickness, self._start, self._latest
        self._latest = cell
        if tool == "move":
            super().show_pixels(shifted(self.pixels, cell[0] - start[0], cell[1] - start[1]))
        elif tool == "line":
            self._draft = strokes.line(self.shape, start, cell, width)
        elif tool == "region":
            self._draft = strokes.rectangle(self.shape, start, cell)
        elif tool == "fill":
            self._draft = strokes.flood(self.pixels, start) if self._draft is None else self._draft
        else:
            piece = (strokes.spray if tool == "spray" else strokes.line)(self.shape, previous, cell, width)
            if self.live:
                self.painted.emit(piece, self.pen.value)
            else:
                self._draft = piece if self._draft is None else np.logical_or(self._draft, piece)
        self.update()

    def _choose_cursor(self) -> None:
        shapes = {"point": Qt.CursorShape.PointingHandCursor, "move": Qt.CursorShape.SizeAllCursor}
        self.setCursor(shapes.get(self.pen.tool, Qt.CursorShape.CrossCursor))
