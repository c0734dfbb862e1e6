"""For inputs that are pixels: a canvas to draw on, and outputs that follow the pen."""

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from nnsim.data.learning.drawings import Framing
from nnsim.engine.arrays import Flags, Floats
from nnsim.engine.feedback.hopfield import INK
from nnsim.engine.feedback.patterns import blank
from nnsim.gui.canvas.canvas import Canvas
from nnsim.gui.canvas.grid import Grid
from nnsim.gui.canvas.pen import Pen
from nnsim.gui.canvas.shades import shade_image
from nnsim.gui.data.desk import Desk
from nnsim.gui.data.views.bars import BarList
from nnsim.gui.shell.controls import text_button
from nnsim.gui.shell.layouts import STRETCH, column, label, row
from nnsim.gui.shell.theme import px
from nnsim.gui.shell.views import View

CANVAS_SIDE = 32
BRUSH = 3


class DrawView(View):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._pixels = blank((CANVAS_SIDE, CANVAS_SIDE))
        self._framing: tuple[object, Framing] | None = None
        pen = Pen()
        pen.setParent(self)
        pen.hide()
        pen.suggest_thickness(BRUSH)
        self.canvas = Canvas(self.tr("Canvas"), pen)
        self.seen = Grid(self.tr("What the network sees"))
        self.seen.setToolTip(
            self.tr("What the network sees: the drawing, centred and scaled like the training pictures")
        )
        self.seen.setFixedSize(px(48), px(48))
        self.seen.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.verdict = label(size=16, bold=True)
        self.bars = BarList(self.tr("Outputs"), "{:.0%}".format)
        self.clear_button = text_button(self.tr("Clear"), self._clear)
        bottom = row(self.seen, self.verdict, STRETCH, self.clear_button)
        canvas = column(label(self.tr("Draw here"), "muted", 13.5), (self.canvas, 1), spacing=0)
        self.setLayout(column((row((canvas, 11), (self.bars, 9)), 1), bottom, spacing=4))
        self.canvas.painted.connect(self._paint)

    def refresh(self) -> None:
        desk, data = self._desk, self._desk.data
        showing, side = desk.watch.showing, data.plan.picture
        own = (self._pixels == INK).any() and desk.watch.row is None and desk.watch.inputs is None
        inputs = self._inputs() if own else showing.a[: side**2]
        (target,) = data.preparation.targets
        chances = target.chances(showing.network.predict(inputs[:, None]))[:, 0]
        best, names = int(chances.argmax()), target.classes
        self.canvas.show_pixels(self._pixels)
        self.seen.show_image(shade_image(inputs.reshape(side, side)))
        self.bars.show_amounts(names, chances.tolist(), 1, range(best, best + 1))
        self.verdict.setText(self.tr("It reads {name}").format(name=names[best][:12]))

    def _inputs(self) -> Floats:
        data = self._desk.data
        if self._framing is None or self._framing[0] is not data:
            self._framing = data, Framing(data)
        return self._framing[1].frame(self._pixels == INK)

    def _paint(self, stroke: Flags, value: int) -> None:
        self._pixels = np.where(stroke, value, self._pixels).astype(self._pixels.dtype)
        self._desk.watch.look_at(inputs=self._inputs())

    def _clear(self) -> None:
        self._pixels = blank(self._pixels.shape)
        self._desk.watch.look_at()
