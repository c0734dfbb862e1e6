"""Unseen controls, through which a lesson does what a user does with a menu, the pen or the matrix."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nnsim.engine.core.numerals import subscript
from nnsim.engine.core.pixels import INK
from nnsim.engine.core.work import finish
from nnsim.engine.hopfield import cues
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.patterns import parse_vector
from nnsim.gui.kinds.memory.edits import MemoryEdits
from nnsim.gui.kinds.memory.menus import Commands
from nnsim.gui.widgets.canvas import strokes
from nnsim.gui.widgets.controls import Choice, NumberField
from nnsim.gui.workbench.workbench import Workbench

MOST_LISTED = 6  # neurons whose states and weights are named one by one


class Offstage(QObject):
    def __init__(self, workbench: Workbench, edits: MemoryEdits, commands: Commands) -> None:
        super().__init__(workbench)
        self._workbench, self._edits = workbench, edits
        self._design: Design | None = None
        self._cells: dict[tuple[int, int], NumberField] = {}
        self._memories = self._list(self.tr("Use as cue"), lambda number: edits.use_as_cue(number - 1))
        self._neurons = self._list(
            self.tr("Update one neuron"), lambda number: edits.update_neuron(number - 1)
        )
        self._states = self._list(self.tr("Start from"), self._start_from)
        halves = {
            "top": self.tr("Hide top"),
            "bottom": self.tr("Hide bottom"),
            "left": self.tr("Hide left"),
            "right": self.tr("Hide right"),
        }
        shifts = self._list(self.tr("Shift"), edits.nudge)
        shifts.set_options(commands.directions())
        self._controls: dict[str, QWidget] = {
            "use_memory": self._memories,
            "update_neuron": self._neurons,
            "start_from": self._states,
            **{
                f"hide_{side}": workbench.offstage(caption, partial(edits.hide_half, side))
                for side, caption in halves.items()
            },
            "shift": shifts,
            "invert": workbench.offstage(self.tr("Invert"), edits.invert),
            "align": workbench.offstage(self.tr("Align"), self._align),
            "scribble": workbench.offstage(self.tr("Scribble on the cue"), self._scribble),
            "scribble_state": workbench.offstage(self.tr("Scribble on the state"), self._scribble_on_state),
        }

    def controls(self) -> dict[str, QWidget]:
        """Memories and neurons count from 1, states read “+--”, and weights are “w1,2” and “theta1”."""
        design = self._edits.experiment.design
        size = design.size if design.size <= MOST_LISTED else 0
        if design is not self._design:
            self._design = design
            self._memories.set_options(dict(enumerate(design.shelf.names, 1)))
            self._neurons.set_options({at + 1: str(at + 1) for at in range(size)})
            states = map("".join, product("-+", repeat=size)) if size else ()
            self._states.set_options({state: " ".join(state).replace("-", "−") for state in states})
        named = dict(self._controls)
        table = design.table if size else np.zeros((0, 0))
        for (row, column), value in np.ndenumerate(table):
            if row != column:
                name = f"theta{column + 1}" if row == size else f"w{row + 1},{column + 1}"
                named[name] = field = self._cell(row, column)
                symbol = f"θ{column + 1}" if row == size else f"w{row + 1}{column + 1}"
                field.setAccessibleName(symbol[0] + subscript(symbol[1:]))
                field.show_value(float(value))
        return named

    def _list(self, caption: str, run: Callable[[Any], object]) -> Choice:
        """It keeps no choice, so that the same one can be made again."""
        made = Choice({})
        made.setAccessibleName(caption)
        made.setParent(self._workbench)
        made.hide()
        made.chosen.connect(lambda: made.show_value(None))
        made.chosen.connect(run)
        return made

    def _cell(self, row: int, column: int) -> NumberField:
        if (row, column) not in self._cells:
            field = self._cells[row, column] = NumberField()
            field.setParent(self._workbench)
            field.hide()
            field.chosen.connect(partial(self._fill, row, column))
            field.refused.connect(self._edits.session.refused)
        return self._cells[row, column]

    def _fill(self, row: int, column: int, value: float) -> None:
        self._edits.fill(row, column, np.array([[value]]))

    def _start_from(self, state: str) -> None:
        self._edits.start_from(parse_vector(state, self._edits.drawing.shape, binary=False))

    def _align(self) -> None:
        experiment = self._edits.experiment
        if alignment := finish(cues.align(experiment.shelf, experiment.cue.drawing)):
            self._edits.align(alignment.picture)

    def _scribble(self) -> None:
        self._edits.paint(strokes.scribble(self._edits.drawing.shape), INK)

    def _scribble_on_state(self) -> None:
        self._edits.player.pause()
        self._edits.paint_state(strokes.scribble(self._edits.drawing.shape), INK, None)
