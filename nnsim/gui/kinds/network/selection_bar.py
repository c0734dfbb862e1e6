"""The commands for several selected neurons, in a small bar beside them."""

import numpy as np
from PySide6.QtWidgets import QFrame, QWidget

from nnsim.gui.kinds.network.diagram import NetworkDiagram
from nnsim.gui.widgets.controls import tool_button
from nnsim.gui.widgets.layouts import row
from nnsim.gui.widgets.theme import px

CLEARANCE = 52  # from a neuron's middle, past its tags


class SelectionBar(QFrame):
    """It is not a child of the diagram, so that pictures of that leave it out."""

    def __init__(self, diagram: NetworkDiagram, parent: QWidget) -> None:
        super().__init__(parent)
        self._diagram = diagram
        self.setObjectName("segmented")
        self.link = tool_button(
            self.tr("Link"), diagram.link_columns, self.tr("Link each column to the next")
        )
        self.align = tool_button(self.tr("Align"), diagram.align, self.tr("Line them up, evenly spaced"))
        self.duplicate = tool_button(
            self.tr("Duplicate"), diagram.duplicate, self.tr("Copy them with their links")
        )
        self.delete = tool_button(self.tr("Delete"), diagram.delete, self.tr("Delete them and their links"))
        self.setLayout(
            row(self.link, self.align, self.duplicate, self.delete, spacing=0, margins=(2, 1, 2, 1))
        )
        for button in (self.link, self.align, self.duplicate, self.delete):
            button.clicked.connect(diagram.setFocus)
        self.hide()
        diagram.reframed.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        diagram = self._diagram
        keys = set(diagram.selected("node"))
        nodes = diagram.figure.nodes if len(keys) > 1 and not diagram.is_dragging else {}
        chosen = [index for index, node in nodes.items() if node.key in keys]
        self.setVisible(bool(chosen))
        if not chosen:
            return
        self.link.setEnabled(len(diagram.selected_columns()) > 1)
        self.adjustSize()
        centres, half = diagram.figure.centres, np.array(self.size().toTuple()) / 2
        (left, top), (right, bottom) = centres[chosen].min(axis=0), centres[chosen].max(axis=0)
        (x, y), (across, down) = ((left + right) / 2, (top + bottom) / 2), half + px(CLEARANCE)
        sides = [x, top - down], [x, bottom + down], [right + across, y], [left - across, y]
        corners = [right, top - down], [right, bottom + down], [left, top - down], [left, bottom + down]
        trials = np.clip([*sides, *corners], half, np.array(diagram.size().toTuple()) - half)
        covered = (np.abs(trials[:, None] - centres[list(nodes)]) < half + px(32)).all(axis=2).sum(axis=1)
        self.move(*(trials[covered.argmin()] - half + diagram.pos().toTuple()).round().astype(int))
        self.raise_()
