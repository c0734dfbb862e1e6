"""The heading above each layer: its name, its activation and its size."""

from functools import partial
from operator import eq

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from nnsim.app.translation import say
from nnsim.engine.core.numerals import superscript
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.network.activations import ACTIVATIONS
from nnsim.engine.network.layers import LAYER_TYPES
from nnsim.engine.network.layers.layer import Layer
from nnsim.gui.kinds.network.controller import NetworkController
from nnsim.gui.kinds.network.diagram import NetworkDiagram
from nnsim.gui.widgets.commands import SEPARATOR, Command, pop_up
from nnsim.gui.widgets.controls import icon_button
from nnsim.gui.widgets.layouts import row
from nnsim.gui.widgets.skipping import skip_if_unchanged
from nnsim.gui.widgets.theme import font, px


def _word_button(tip: str) -> QToolButton:
    button = QToolButton()
    button.setFont(font(14.5))
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setFixedHeight(px(24))
    return button


class LayerHeader(QWidget):
    def __init__(self, depth: int, controller: NetworkController, diagram: NetworkDiagram) -> None:
        super().__init__()
        self._depth, self._diagram = depth, diagram
        self._edits, self._inspection = controller.edits, controller.inspection
        self._ask_for_formula = controller.ask_for_formula
        self.name = _word_button(self.tr("Show this layer as matrices"))
        self.name.clicked.connect(self._explain)
        self.activation = _word_button(self.tr("Choose the activation function, or insert or remove a layer"))
        self.activation.clicked.connect(self._offer)
        self.count = _word_button(self.tr("Type the number of neurons"))
        self.count.clicked.connect(self._type_size)
        shrink, grow = partial(self._grow, -1), partial(self._grow, +1)
        self.fewer = icon_button("minus-circle-outline", self.tr("Remove a neuron"), shrink, 16)
        self.more = icon_button("plus-circle-outline", self.tr("Add a neuron"), grow, 16)
        self.setLayout(row(self.name, self.activation, self.fewer, self.count, self.more, spacing=0))

    def fit_into(self, room: float) -> None:
        """Parts drop out as room runs short. The activation's menu can do all that they do."""
        wiring, depth = self._diagram.wiring, self._depth
        is_output = depth == len(wiring.layers) - 1
        name = self.tr("Input") if depth == 0 else self.tr("Output") if is_output else self.tr("Hidden")
        self.name.setText(f"{name} {'W' + superscript(depth) if depth else 'p'}")
        activation = wiring.layers[depth].activation
        self.activation.setText(f"{activation if activation in ACTIVATIONS else 'f(n)'} ▾")
        self.count.setText(str(wiring.sizes[depth]))
        self.fewer.setEnabled(wiring.sizes[depth] > 1 or (depth > 0 and not is_output))
        shown = [self.count, self.fewer, self.more, self.name, *([self.activation] if depth else [])]
        for dropped in ([self.name], [self.fewer, self.more], [self.count] if depth else []):
            if sum(min(each.sizeHint().width(), each.maximumWidth()) for each in shown) > room:
                shown = [each for each in shown if each not in dropped]
        if self.activation.sizeHint().width() > room:
            self.activation.setText("▾")
        for part in (self.name, self.activation, self.count, self.fewer, self.more):
            part.setVisible(part in shown)
        self.adjustSize()

    def _grow(self, change: int) -> None:
        self._edits.resize_layer(self._depth, self._diagram.wiring.sizes[self._depth] + change)

    def _explain(self) -> None:
        self._inspection.ask(ValueRef("layer", self._diagram.wiring.layers[self._depth].ids[0]))

    def _type_size(self) -> None:
        self._diagram.ask_number(
            QPointF(self.geometry().center().x(), 0),
            self._diagram.wiring.sizes[self._depth],
            lambda size: self._edits.resize_layer(self._depth, int(size)),
            whole=True,
        )

    def _offer(self) -> None:
        depth, layers = self._depth, self._diagram.wiring.layers
        choose, chosen = partial(self._edits.set_activation, depth), layers[depth].activation
        insert, remove = partial(self._edits.add_layer, depth), partial(self._edits.remove_layer, depth)
        entries = [
            *(
                Command(name, partial(choose, name), checked=partial(eq, name, chosen))
                for name in ACTIVATIONS
            ),
            Command(self.tr("Type a formula…"), partial(self._ask_for_formula, depth)),
            SEPARATOR,
            Command(self.tr("Show as matrices"), self._explain),
            Command(self.tr("Number of neurons…"), self._type_size),
            *(Command(say(each.menu_caption), partial(insert, name)) for name, each in LAYER_TYPES.items()),
            Command(self.tr("Remove this layer"), remove, enabled=lambda: depth < len(layers) - 1),
        ]
        pop_up(entries, self, self.activation.geometry().bottomLeft())


class LayerHeaders(QWidget):
    """Keeps a header over each column as the sheet zooms and pans."""

    def __init__(self, controller: NetworkController, diagram: NetworkDiagram) -> None:
        super().__init__()
        self._controller, self._diagram = controller, diagram
        self.headers: list[LayerHeader] = []
        self.setFixedHeight(px(24))
        diagram.reframed.connect(self._follow_diagram)

    def _follow_diagram(self) -> None:
        diagram = self._diagram
        if diagram.width():  # Or a lesson has hidden it.
            across = diagram.columns() * diagram.span[0] + diagram.pan[0]
            self._arrange(diagram.wiring.layers, across.tolist(), diagram.width())

    @skip_if_unchanged
    def _arrange(self, layers: tuple[Layer, ...], across: list[float], width: int) -> None:
        while len(self.headers) < len(layers):
            self.headers.append(LayerHeader(len(self.headers), self._controller, self._diagram))
            self.headers[-1].setParent(self)
        for depth, header in enumerate(self.headers):
            header.setVisible(depth < len(layers) and 0 <= across[depth] <= width)
            if not header.isHidden():
                to_edge = min(across[depth], width - across[depth])
                header.fit_into(min(across[1] - across[0] - px(4), 2 * to_edge))
                header.move(round(across[depth] - header.width() / 2), 0)
