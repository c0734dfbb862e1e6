"""A small bidirectional memory as two columns of neurons."""

import numpy as np
from PySide6.QtCore import QPointF

from nnsim.engine.bam.bam import RIGHT
from nnsim.engine.bam.experiment import SIDES
from nnsim.engine.core.numerals import significant
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.hopfield.hopfield import ALL
from nnsim.engine.hopfield.patterns import spell
from nnsim.gui.kinds.pairs.controller import PairsController
from nnsim.gui.widgets.diagram.editor import Editor
from nnsim.gui.widgets.diagram.figure import Figure, Hit, Links, Node
from nnsim.gui.widgets.diagram.pointing import SharedHover
from nnsim.gui.widgets.layouts import column
from nnsim.gui.widgets.theme import px
from nnsim.gui.widgets.views import View


def _hits_of(ref: ValueRef) -> list[Hit]:
    if ref.source is not None:
        return [Hit("link", ref)]
    return [Hit("node", ValueRef("field", ref.owner, index=ref.index))]


class LayersDiagram(Editor):
    """A key is the ValueRef that a click asks about."""

    def __init__(self, controller: PairsController) -> None:
        super().__init__()
        self._controller = controller
        self.setAccessibleName(self.tr("Two layers"))
        SharedHover(self, controller.inspection, lambda hit: hit.key, _hits_of)

    def compose(self) -> Figure:
        experiment = self._controller.experiment
        values, position = experiment.state.values, experiment.state.position
        neurons = [(side, neuron) for side in SIDES for neuron in range(len(values[side]))]
        places = [(0.12 + 0.76 * side, (neuron + 0.5) / len(values[side])) for side, neuron in neurons]
        radius = min(px(20), 0.4 * self.span[1] / max(map(len, values)))
        nodes = {}
        for index, (side, neuron) in enumerate(neurons):
            ref, value = ValueRef("field", side, index=neuron), values[side][neuron]
            active = position > 0 and experiment.receiver(position) == side
            text = spell(value, False)
            nodes[index] = Node(ref, radius, float(value), text=text, active=active, has_port=False)
        matrix = experiment.pairs.network.block(ALL, ALL).round(9)
        left, right = np.nonzero(matrix)
        links = Links(
            left,
            right + len(neurons) - len(values[RIGHT]),
            matrix[left, right],
            key=lambda index: ValueRef.weight(int(left[index]), int(right[index])),
            text=lambda index: significant(matrix[left[index], right[index]], 3),
        )
        return Figure(self.to_pixels(np.array(places)), nodes, links)

    def clicked(self, hit: Hit | None, point: QPointF) -> None:
        if hit:
            self._controller.inspection.ask(hit.key)

    def scrolls(self, hit: Hit) -> bool:
        return False


class LayersView(View):
    def __init__(self, controller: PairsController) -> None:
        super().__init__()
        self.diagram = LayersDiagram(controller)
        self.setLayout(column(self.diagram))

    def refresh(self) -> None:
        self.diagram.refresh()
