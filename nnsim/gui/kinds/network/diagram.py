"""The network's diagram, and what each gesture on it means."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from nnsim.data.learning.dataset import Dataset
from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.numerals import significant
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.network.wiring import BIAS, Link, Wiring
from nnsim.gui.kinds.network import layout
from nnsim.gui.kinds.network.addresses import hits_of, ref_at
from nnsim.gui.kinds.network.composing import Composer, input_range
from nnsim.gui.kinds.network.controller import NetworkController
from nnsim.gui.kinds.network.geometry import Arrangement, geometry_of
from nnsim.gui.kinds.network.picturing import PictureComposer
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry
from nnsim.gui.widgets.diagram.editor import Editor, Gesture
from nnsim.gui.widgets.diagram.figure import Figure, Hit
from nnsim.gui.widgets.diagram.labels import SLIDER_WIDTH
from nnsim.gui.widgets.diagram.pointing import SharedHover
from nnsim.gui.widgets.theme import px

WEIGHT_PER_PIXEL = 0.01
# A double-click further than this from every column, as a share of the gap between them, starts a layer.
COLUMN_REACH = 0.25


class NetworkDiagram(Editor):
    reframed = Signal()  # the zoom or pan may have changed
    remembered = (*Editor.remembered, "maps")

    def __init__(self, controller: NetworkController) -> None:
        super().__init__()
        self._controller, self._edits, self._inspection = controller, controller.edits, controller.inspection
        self.maps: bool | None = None  # None: wherever the data is a cloud of points
        self.setAccessibleName(self.tr("Network diagram"))
        self.refused.connect(controller.session.refused)
        SharedHover(self, controller.inspection, ref_at, hits_of)

    @property
    def wiring(self) -> Wiring:
        return self._edits.state.network.wiring

    @property
    def shows_maps(self) -> bool:
        return len(self._edits.state.samples) > 16 if self.maps is None else self.maps

    @property
    def picture_side(self) -> int:
        """Of the square picture that the inputs are, or 0."""
        samples = self._edits.state.samples
        return samples.plan.picture if isinstance(samples, Dataset) else 0

    def columns(self) -> Floats:
        """Each layer's share of the way across."""
        return layout.columns(len(self.wiring.layers), self.width(), self._has_wide_margin())

    def refresh(self) -> None:
        self.selection = {hit for hit in self.selection if self._exists(hit)}
        super().refresh()
        self.reframed.emit()

    def compose(self) -> Figure:
        composer = PictureComposer if self.picture_side else Composer
        return composer(geometry_of(self._arrangement()), self._inspection.frame(), self.shows_maps).figure()

    def _has_wide_margin(self) -> bool:
        names = self._inspection.snapshot.names
        return not self.picture_side and layout.has_wide_margin(self.wiring, names, self.width())

    def _arrangement(self) -> Arrangement:
        samples = self._edits.state.samples
        pictured = (0, len(self.wiring.sizes) - 1) if samples.targets is samples.inputs else (0,)
        return Arrangement(
            self.wiring,
            (0, 0, self.width(), self.height()),
            tuple(self.span.tolist()),
            tuple(self.pan.tolist()),
            self._has_wide_margin(),
            pictured if self.picture_side else (),
            tuple(self._controller.experiment.drawing.places.items()),
            tuple((neuron, tuple(self.shift_of(neuron))) for neuron in self.selected_neurons()),
        )

    # The selection

    def selected_neurons(self) -> list[int]:
        return [hit.key for hit in self.selection if hit.kind == "node"]

    def selected_links(self) -> list[Link]:
        """Selected weights and biases."""
        return [link for hit in self.selection if (link := _link_of(hit))]

    def select_all(self) -> None:
        self.selection = {Hit("node", neuron) for neuron in self.wiring.ids}
        self.update()

    def can_delete(self) -> bool:
        return any(hit.kind in ("node", "link") for hit in self.selection)

    def delete(self) -> None:
        self._edits.remove(self.selected_neurons(), self.selected_links())

    def freezable(self) -> list[Link]:
        """The selected links, and all that leads into the selected neurons."""
        wiring = self.wiring
        into = np.isin(wiring.ends[1], [wiring.index[neuron] for neuron in self.selected_neurons()])
        return [*self.selected_links(), *map(wiring.link, np.flatnonzero(into & wiring.present).tolist())]

    def can_freeze(self) -> bool:
        return bool(self.freezable())

    def is_frozen(self) -> bool:
        links = self.freezable()
        return bool(links) and all(self.wiring.frozen[self.wiring.slot(link)] for link in links)

    def toggle_frozen(self) -> None:
        self._edits.freeze(self.freezable(), not self.is_frozen())

    def rename(self) -> None:
        for neuron in self.selected_neurons()[:1]:
            name = self._inspection.snapshot.names.get(neuron, "")
            self.ask_text(self._field_place(Hit("node", neuron)), name, partial(self._edits.rename, neuron))

    def selection_commands(self) -> list[Command]:
        return [
            Command(self.tr("Rename"), self.rename, "F2", enabled=lambda: len(self.selected_neurons()) == 1),
            Command(self.tr("Frozen"), self.toggle_frozen, "Ctrl+K", self.is_frozen, self.can_freeze),
            Command(self.tr("Delete"), self.delete, "Del", enabled=self.can_delete),
        ]

    # Gestures

    def clicked(self, hit: Hit | None, point: QPointF) -> None:
        self._inspection.ask(ref_at(hit) if hit else None)

    def double_clicked(self, hit: Hit | None, point: QPointF) -> None:
        if hit is None:
            self._draw_neuron(point)
        elif link := _link_of(hit):
            self._type_weight(hit, link)
        elif (rank := self._input_rank(hit)) is not None:
            self._type_input(hit, rank)
        elif hit.kind == "tag" and hit.key.what == "target":
            self._type_target(hit)
        elif hit.kind != "tag" or hit.key.what == "name":
            self.selection = {Hit("node", _neuron_of(hit))}
            self.rename()

    def commands_for(self, hit: Hit | None, point: QPointF) -> list[Entry]:
        if hit is None:
            return [
                Command(self.tr("Add a neuron here"), partial(self._draw_neuron, point)),
                Command(self.tr("Add a linked layer"), self._edits.add_layer),
                SEPARATOR,
                Command(self.tr("Tidy"), self.tidy),
                Command(self.tr("Fit"), self.fit),
            ]
        rename, freeze, delete = (replace(each, shortcut="") for each in self.selection_commands())
        if link := _link_of(hit):
            cut = [Command(self.tr("Cut link"), self.delete)] if hit.kind == "link" else []
            return [Command(self.tr("Type a value"), partial(self._type_weight, hit, link)), freeze, *cut]
        if hit.kind != "node":
            return []
        if (rank := self._input_rank(hit)) is not None:
            return [Command(self.tr("Type a value"), partial(self._type_input, hit, rank)), rename, delete]
        return [
            Command(self.tr("Explain its δ"), partial(self._inspection.ask, ValueRef("delta", hit.key))),
            Command(self.tr("Explain its layer"), partial(self._inspection.ask, ValueRef("layer", hit.key))),
            SEPARATOR,
            Command(self.tr("Type its bias"), partial(self._type_weight, hit, Link(BIAS, hit.key))),
            rename,
            freeze,
            delete,
        ]

    def moved(self, places: dict[Any, tuple[float, float]]) -> None:
        self._edits.move(places)

    def linked(self, source: Any, target: Any) -> None:
        self._edits.link(Link(source, target))

    def scrolls(self, hit: Hit) -> bool:
        return super().scrolls(hit) or self._input_rank(hit) is not None

    def nudged(self, hit: Hit, gesture: Gesture) -> None:
        if not self._exists(hit):
            return
        if link := _link_of(hit):
            gesture.start = self._weight(link) if gesture.start is None else gesture.start
            self._edits.set_weights(
                [link], [round(gesture.start + gesture.pixels * WEIGHT_PER_PIXEL, 2)], gesture
            )
        elif (rank := self._input_rank(hit)) is not None:
            low, high = input_range(self._edits.state.samples.inputs, rank)
            gesture.start = self._inspection.snapshot.a[rank] if gesture.start is None else gesture.start
            value = np.clip(gesture.start + gesture.pixels * (high - low) / px(SLIDER_WIDTH - 12), low, high)
            self._set_input(rank, float(significant(value, 2, typeable=True)), send=False)

    def tidy(self) -> None:
        self._edits.tidy()
        self.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.selection = set()
            self._inspection.ask(None)
        elif event.key() == Qt.Key.Key_Backspace and self.can_delete():
            self.delete()
        else:
            super().keyPressEvent(event)

    def _exists(self, hit: Hit) -> bool:
        if hit.kind == "link":
            return self.wiring.slot(hit.key) is not None
        return _neuron_of(hit) in self.wiring.index

    def _input_rank(self, hit: Hit) -> int | None:
        if hit.kind == "link" or (hit.kind == "tag" and hit.key.what != "input"):
            return None
        depth, rank = self.wiring.place(_neuron_of(hit))
        return None if depth else rank

    def _weight(self, link: Link) -> float:
        snapshot = self._inspection.snapshot
        return float(snapshot.written(snapshot.network.parameters)[self.wiring.slot(link)])

    def _set_input(self, rank: int, value: float, send: bool) -> None:
        inputs = self._inspection.snapshot.a[: self.wiring.sizes[0]].copy()
        inputs[rank] = value
        subject = self._inspection.subject
        if subject and subject.quantity == "output" and not self.wiring.place(subject.owner)[0]:
            self._inspection.ask(None)  # The click on the input would dim the forward pass.
        self._inspection.look_at(inputs=inputs, send=send)

    def _type_weight(self, hit: Hit, link: Link) -> None:
        self.ask_number(
            self._field_place(hit), self._weight(link), lambda value: self._edits.set_weights([link], [value])
        )

    def _type_input(self, hit: Hit, rank: int) -> None:
        """In the units of the user's own table."""
        scaling, place = self._edits.state.samples.scaling(rank), self._field_place(hit)
        present = scaling.undo(self._inspection.snapshot.a[rank])
        self.ask_number(place, present, lambda value: self._set_input(rank, scaling.apply(value), send=True))

    def _type_target(self, hit: Hit) -> None:
        snapshot, rank = self._inspection.snapshot, self.wiring.place(hit.key.neuron)[1]
        if snapshot.row is not None:
            enter = partial(self._edits.set_target, snapshot.row, rank)
            self.ask_number(self._field_place(hit), snapshot.targets[rank], enter)

    def _field_place(self, hit: Hit) -> QPointF:
        return self.locate(hit) or QPointF(self.rect().center())

    def _draw_neuron(self, point: QPointF) -> None:
        """In the nearest layer or, well between two, in a new one."""
        x = self.to_place(point)[0]
        across = self.columns()
        nearest = int(np.abs(across - x).argmin())
        if across[0] < x < across[-1] and abs(across[nearest] - x) > COLUMN_REACH * (across[1] - across[0]):
            self._edits.draw_neuron(int(np.searchsorted(across, x)), new_layer=True)
        else:
            self._edits.draw_neuron(nearest, new_layer=False)


def _neuron_of(hit: Hit) -> int:
    return hit.key.neuron if hit.kind == "tag" else hit.key


def _link_of(hit: Hit) -> Link | None:
    if hit.kind == "tag" and hit.key.what == "bias":
        return Link(BIAS, hit.key.neuron)
    return hit.key if hit.kind == "link" else None
