"""The pairs, what each side holds, and the storage rule."""

from functools import partial

from PySide6.QtWidgets import QWidget

from nnsim.engine.bam.experiment import SIDES, PairsExperiment, Side
from nnsim.engine.hopfield.patterns import Shelf, parse_shape
from nnsim.gui.kinds.pairs.controller import PairsController, pictured
from nnsim.gui.kinds.pairs.shelf import PairShelf
from nnsim.gui.widgets.action_controls import control_for
from nnsim.gui.widgets.controls import Choice
from nnsim.gui.widgets.forms import Form
from nnsim.gui.widgets.layouts import column, heading
from nnsim.gui.widgets.text_field import TextField

STAMPED_SHAPE = (16, 40)


class PairSetup(QWidget):
    def __init__(self, controller: PairsController) -> None:
        super().__init__()
        self._controller = controller
        self.shelf, self._form = PairShelf(controller), Form()
        self.holds: list[Choice] = []
        self.sizes: list[TextField] = []
        captions = ((self.tr("Left"), self.tr("Left size")), (self.tr("Right"), self.tr("Right size")))
        for side, (name, size_name) in enumerate(captions):
            holds = Choice({"pictures": self.tr("Pictures"), "text": self.tr("Text")})
            tip = self.tr("A neuron for each pixel, or 32 for each character. Pictures become their names.")
            self.holds.append(self._form.add(name, holds, tip))
            holds.chosen.connect(partial(self._convert, side))
            size = self._form.add(size_name, TextField(size_name), self.tr("Width × height, such as 40x16"))
            size.editingFinished.connect(partial(self._resize, side))
            self.sizes.append(size)
        self.rule = control_for(controller, "rule")
        self._form.add(self.rule.accessibleName(), self.rule)
        self.setLayout(column((self.shelf, 1), heading(self.tr("Network")), self._form, spacing=5))

    def refresh(self) -> None:
        self.shelf.refresh()
        for side in SIDES:
            half, size = self._controller.experiment.pairs.sides[side], self.sizes[side]
            self.holds[side].show_value("text" if half.textual else "pictures")
            self._form.show_row(size, not half.textual)
            if not size.isModified():
                size.show_value("{1} × {0}".format(*half.shelf.shape))

    def _resize(self, side: int) -> None:
        if self.sizes[side].isModified():
            typed = self.sizes[side].text()
            self.sizes[side].setModified(False)
            self._controller.change(self.tr("Resize"), lambda each: each.resize(side, parse_shape(typed)))

    def _convert(self, side: int, holds: str) -> None:
        def convert(experiment: PairsExperiment) -> None:
            names = experiment.pairs.sides[side].shelf.names
            if holds == "text":
                new = Side.of_texts(tuple(name or f"#{number}" for number, name in enumerate(names, start=1)))
            else:
                new = Side(Shelf.empty(STAMPED_SHAPE))
                for index, name in enumerate(names):
                    new = new.holding(index, name, pictured(name, STAMPED_SHAPE))
            experiment.set_side(side, new)

        self._controller.change(self.holds[side].accessibleName(), convert)
