"""The diagram of a network whose inputs are pixels.

The inputs are one picture. A hidden layer is a block of neurons, each showing its weights as a picture.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from nnsim.engine.core.arrays import Flags, Floats, Indexes
from nnsim.engine.network.explain.terms import Subject
from nnsim.engine.network.wiring import BIAS
from nnsim.gui.kinds.network import layout
from nnsim.gui.kinds.network.composing import Composer
from nnsim.gui.kinds.network.inspection import AnimationFrame
from nnsim.gui.widgets.canvas.shades import shade_image
from nnsim.gui.widgets.diagram.figure import Node
from nnsim.gui.widgets.plots.pictures import as_image, signed_colours
from nnsim.gui.widgets.theme import px

PIXEL_AS_NEURON = 34  # zoomed in so far, a pixel is drawn as the neuron that it is
LINKS_SHOWN = 90  # into each layer; more would hide the pictures
MOST_PICTURES = 256


class PictureComposer(Composer):
    def __init__(
        self,
        frame: AnimationFrame,
        subject: Subject | None,
        table: Floats,
        maps: bool,
        side: int,
        rebuilds: bool,
    ) -> None:
        """With `rebuilds`, the outputs are a picture too."""
        super().__init__(frame, subject, table, maps)
        self._side, self._shows_weights = side, maps
        self._pictured = {0, len(self.wiring.sizes) - 1} if rebuilds else {0}
        self._cells: dict[int, float] = {}  # the pitch of each layer that `places` made a block of

    def places(self, width: float, span: Floats) -> Floats:
        wiring = self.wiring
        across, last = layout.columns(len(wiring.sizes), width), len(wiring.sizes) - 1
        gap = span[0] * (across[1] - across[0])
        side, places = self._side, layout.places(wiring, width)
        for depth, size in enumerate(wiring.sizes):
            if depth in self._pictured:
                count, cell = side, min(0.62 * gap, 1.5 * across[0] * span[0], 0.9 * span[1]) / side
            elif depth < last and size > 12:
                counts = np.arange(1, size + 1)
                cells = np.minimum(
                    min(0.72 * gap, 0.36 * span[0]) / counts, 0.98 * span[1] / np.ceil(size / counts)
                )
                count, cell = int(counts[cells.argmax()]), float(cells.max())
            else:
                continue
            rows, columns = np.divmod(np.arange(size), count)
            offsets = np.column_stack([columns - (count - 1) / 2, rows - rows[-1] / 2]) * cell
            places[wiring.depths == depth] = [across[depth], 0.5] + offsets / span
            self._cells[depth] = cell
        return places

    def _radii(self, span: Floats) -> list[float]:
        radii = super()._radii(span)
        for depth, cell in self._cells.items():
            as_one = depth in self._pictured and cell < px(PIXEL_AS_NEURON)
            radii[depth] = 0 if as_one else 0.46 * cell
        return radii

    def _strip(self, own: Indexes, centres: Floats) -> tuple[QRectF, QImage]:
        depth = int(self.wiring.depths[own[0]])
        if depth not in self._pictured:
            return super()._strip(own, centres)
        half = self._cells[depth] / 2
        area = QRectF(QPointF(*centres[own].min(axis=0) - half), QPointF(*centres[own].max(axis=0) + half))
        return area, shade_image((self.snapshot.a * self.has_value)[own].reshape(self._side, self._side))

    def _drawn_slots(self, near: Flags) -> Indexes:
        """The strongest links into each layer, and all those of a lone neuron that is in focus."""
        wiring = self.wiring
        sources, targets = wiring.ends
        lone = [wiring.index[self.subject.neuron]] if self.subject else self.snapshot.actors
        drawn = np.isin(targets, lone) if len(lone) == 1 else np.zeros(len(targets), dtype=bool)
        for block in wiring.blocks:
            strengths = np.abs(self.new[block.spans[0]])
            count = min(LINKS_SHOWN, len(strengths))
            drawn[block.spans[0].start + np.argpartition(-strengths, count - 1)[:count]] = True
        return np.flatnonzero(drawn & wiring.present & (sources != BIAS))

    def _node(self, index: int, radius: float) -> Node:
        node, depth = super()._node(index, radius), int(self.wiring.depths[index])
        if depth in self._cells:
            node.tags, node.stub = [], None
        weights = self._weights_as_picture(depth, index)
        if weights is not None and self._shows_weights:
            shades = weights.reshape(self._side, self._side) / max(np.abs(weights).max(), 1e-12)
            node.picture, node.text = as_image(signed_colours(shades).repeat(4, 0).repeat(4, 1)), ""
        return node

    def _weights_as_picture(self, depth: int, index: int) -> Floats | None:
        """The weights from the input picture or, in the last hidden layer, those to the output picture."""
        wiring, last = self.wiring, len(self.wiring.sizes) - 1
        if depth in self._pictured or wiring.sizes[depth] > MOST_PICTURES:
            return None
        if depth == 1 < last:
            return wiring.blocks[0].views(self.new)[0][index - wiring.sizes[0]]
        if depth == last - 1 and last in self._pictured:
            return wiring.blocks[-1].views(self.new)[0][:, index - wiring.blocks[-1].sources.start]
        return None
