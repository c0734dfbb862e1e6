"""The centre of the network workbench: the four phases, the tools, and the diagram."""

from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nnsim.engine.network.schedule import Phase
from nnsim.gui.kinds.network.controller import NetworkController
from nnsim.gui.kinds.network.diagram import NetworkDiagram
from nnsim.gui.kinds.network.headers import LayerHeaders
from nnsim.gui.widgets.controls import Segmented, icon_button
from nnsim.gui.widgets.layouts import STRETCH, column, label, row
from nnsim.gui.widgets.theme import px

ZOOM_STEP = 1.4
WIDTH_FOR_WORDS = 640


class NetworkStage(QWidget):
    def __init__(self, controller: NetworkController) -> None:
        super().__init__()
        self._inspection, perform = controller.inspection, controller.perform
        self.diagram = diagram = NetworkDiagram(controller)
        self.headers = LayerHeaders(controller, diagram)
        phases: Any = controller.actions()["phases"]
        self.phases = Segmented(phases.options)
        self.phases.setToolTip(self.tr("Go to the end of this phase"))
        self.phases.chosen.connect(partial(perform, "phases"))
        self._layers_word = label(self.tr("Layers"), "muted", 14.5)
        self.fewer_layers = icon_button(
            "minus-circle-outline", self.tr("Remove a hidden layer"), partial(perform, "remove_layer"), 16
        )
        self.more_layers = icon_button(
            "plus-circle-outline", self.tr("Add a hidden layer"), partial(perform, "add_layer"), 16
        )
        self.dice = icon_button(
            "dice-5-outline", self.tr("Draw new starting weights"), partial(perform, "new_weights"), 18
        )
        self.maps = icon_button(
            "eye-outline", self.tr("Show what each hidden neuron responds to"), self.toggle_maps, 18
        )
        self.hand = icon_button(
            "hand-back-right-outline", self.tr("Drag to pan (or use the middle button)"), self.toggle_hand, 17
        )
        self.maps.setCheckable(True)
        self.hand.setCheckable(True)
        self.zoom_out = icon_button(
            "magnify-minus-outline", self.tr("Zoom out"), lambda: diagram.zoom_by(1 / ZOOM_STEP), 18
        )
        self.zoom_in = icon_button(
            "magnify-plus-outline", self.tr("Zoom in"), lambda: diagram.zoom_by(ZOOM_STEP), 18
        )
        self.fit = icon_button("fit-to-screen-outline", self.tr("Fit"), diagram.fit, 18)
        self.tidy = icon_button("auto-fix", self.tr("Tidy"), diagram.tidy, 18)
        layers = row(self._layers_word, self.fewer_layers, self.more_layers, spacing=0)
        tools = row(
            self.dice, self.maps, self.hand, self.zoom_out, self.zoom_in, self.fit, self.tidy, spacing=0
        )
        top = row(self.phases, STRETCH, layers, tools, spacing=4, margins=(0, 0, 0, 6))
        self.setLayout(column(top, self.headers, (diagram, 1), spacing=0))
        self.setMinimumWidth(px(300))

    def toggle_maps(self) -> None:
        self.diagram.maps = not self.diagram.shows_maps
        self.refresh()

    def toggle_hand(self) -> None:
        self.diagram.panning = not self.diagram.panning
        self.refresh()

    def refresh(self) -> None:
        frame = self._inspection.frame()
        snapshot, sizes = frame.snapshot, frame.snapshot.wiring.sizes
        phase = snapshot.phase if frame.old is None else Phase.UPDATE
        self.phases.show_value(phase and phase.value)
        self.phases.buttons[Phase.BACKWARD.value].setVisible(snapshot.settings.by_slopes)
        self.phases.setEnabled(len(snapshot.table.training) > 0)
        self.fewer_layers.setEnabled(len(sizes) > 2)
        self.maps.setVisible((sizes[0] == 2 or self.diagram.picture_side > 0) and len(sizes) > 2)
        self.maps.setChecked(self.diagram.shows_maps)
        self.hand.setChecked(self.diagram.panning)
        self.diagram.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for spare in (self._layers_word, self.zoom_in, self.zoom_out):
            spare.setVisible(self.width() >= px(WIDTH_FOR_WORDS))
