"""The centre of the network workbench: the four phases, the tools, and the diagram."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nnsim.engine.experiment import Moment
from nnsim.engine.feedforward.script import Phase
from nnsim.gui.feedforward.edits import Edits
from nnsim.gui.feedforward.headers import LayerHeaders
from nnsim.gui.feedforward.sheet import NetworkSheet
from nnsim.gui.feedforward.watch import Watch
from nnsim.gui.shell.controls import Segmented, icon_button
from nnsim.gui.shell.layouts import STRETCH, column, label, row
from nnsim.gui.shell.player import Player
from nnsim.gui.shell.theme import px

ZOOM_STEP = 1.4
WIDTH_FOR_WORDS = 640


class NetworkStage(QWidget):
    def __init__(self, edits: Edits, watch: Watch, player: Player) -> None:
        super().__init__()
        self._edits, self._watch, self._player = edits, watch, player
        self.sheet = sheet = NetworkSheet(edits, watch)
        self.headers = LayerHeaders(edits, watch, sheet)
        self.phases = Segmented(
            {
                Phase.FORWARD: self.tr("Forward"),
                Phase.ERROR: self.tr("Error"),
                Phase.BACKWARD: self.tr("Backward"),
                Phase.UPDATE: self.tr("Update"),
            }
        )
        self.phases.setToolTip(self.tr("Go to the end of this phase"))
        self.phases.chosen.connect(self._go_to)
        self._layers_word = label(self.tr("Layers"), "muted", 14.5)
        self.fewer_layers = icon_button(
            "minus-circle-outline", self.tr("Remove a hidden layer"), edits.remove_layer, 16
        )
        self.more_layers = icon_button(
            "plus-circle-outline", self.tr("Add a hidden layer"), edits.add_layer, 16
        )
        self.dice = icon_button(
            "dice-5-outline", self.tr("Draw new starting weights"), edits.draw_new_weights, 18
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
            "magnify-minus-outline", self.tr("Zoom out"), lambda: sheet.zoom_by(1 / ZOOM_STEP), 18
        )
        self.zoom_in = icon_button(
            "magnify-plus-outline", self.tr("Zoom in"), lambda: sheet.zoom_by(ZOOM_STEP), 18
        )
        self.fit = icon_button("fit-to-screen-outline", self.tr("Fit"), sheet.fit, 18)
        self.tidy = icon_button("auto-fix", self.tr("Tidy"), sheet.tidy, 18)
        layers = row(self._layers_word, self.fewer_layers, self.more_layers, spacing=0)
        tools = row(
            self.dice, self.maps, self.hand, self.zoom_out, self.zoom_in, self.fit, self.tidy, spacing=0
        )
        top = row(self.phases, STRETCH, layers, tools, spacing=4, margins=(0, 0, 0, 6))
        self.setLayout(column(top, self.headers, (sheet, 1), spacing=0))
        self.setMinimumWidth(px(300))

    def toggle_maps(self) -> None:
        self.sheet.maps = not self.sheet.shows_maps
        self.refresh()

    def toggle_hand(self) -> None:
        self.sheet.panning = not self.sheet.panning
        self.refresh()

    def refresh(self) -> None:
        state, frame = self._edits.state, self._watch.frame()
        sizes = state.network.wiring.sizes
        self.phases.show_value(frame.showing.phase if frame.old is None else Phase.UPDATE)
        self.phases.buttons[Phase.BACKWARD].setVisible(state.settings.by_slopes)
        self.phases.setEnabled(len(state.samples.training) > 0)
        self.fewer_layers.setEnabled(len(sizes) > 2)
        self.maps.setVisible((sizes[0] == 2 or self.sheet.picture_side > 0) and len(sizes) > 2)
        self.maps.setChecked(self.sheet.shows_maps)
        self.hand.setChecked(self.sheet.panning)
        self.sheet.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for spare in (self._layers_word, self.zoom_in, self.zoom_out):
            spare.setVisible(self.width() >= px(WIDTH_FOR_WORDS))

    def _go_to(self, phase: Phase) -> None:
        experiment = self._edits.session.experiment
        script, (position, beat) = experiment.script, experiment.moment
        if beat == script.length and phase is Phase.FORWARD:
            position, beat = position + 1, 0
        target = script.end_of(phase, script.locate(beat)[1] if beat else 0)
        self._player.seek(Moment(position, target), animated=target > beat)
