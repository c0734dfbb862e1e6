"""For three inputs: the samples in a cube that turns, cut by each first-layer neuron's plane."""

from itertools import combinations

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform

from nnsim.engine.core.arrays import Floats
from nnsim.engine.network import analysis
from nnsim.engine.network.explain.terms import value_symbol
from nnsim.gui.kinds.network.edits import NetworkEdits
from nnsim.gui.kinds.network.inspection import NetworkInspection
from nnsim.gui.widgets.plots.points import class_shape
from nnsim.gui.widgets.theme import font, px, theme
from nnsim.gui.widgets.views import View

MOST_POINTS = 500
MOST_PLANES = 6
RADIANS_PER_PIXEL = 0.01


class CubeView(View):
    remembered = ("yaw", "pitch")

    def __init__(self, edits: NetworkEdits, inspection: NetworkInspection) -> None:
        super().__init__()
        self._edits, self._inspection = edits, inspection
        self.yaw, self.pitch = -1.15, 0.35
        self._grip = QPointF()
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(self.tr("Cube of the inputs"))

    def refresh(self) -> None:
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        step, self._grip = event.position() - self._grip, event.position()
        self.yaw += step.x() * RADIANS_PER_PIXEL
        self.pitch = min(max(self.pitch + step.y() * RADIANS_PER_PIXEL, -1.5), 1.5)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        samples, snapshot, colours = self._edits.state.samples, self._inspection.snapshot, theme()
        if snapshot.wiring.sizes[0] != 3:
            return
        # The cube holds every sample, and at least ±1.
        box = analysis.Extent(samples.inputs.min(axis=0, initial=-1), samples.inputs.max(axis=0, initial=1))
        corners = box.corners()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            flat = self._flatten(corners, box)
            painter.setPen(QPen(QColor(colours.faint), 1.2))
            for i, j in combinations(range(8), 2):
                if (i ^ j).bit_count() == 1:
                    painter.drawLine(QLineF(*flat[i, :2], *flat[j, :2]))
            self._paint_names(painter, flat)
            painter.setPen(QPen(QColor(colours.change), 1.5))
            wash = QColor(colours.change)
            wash.setAlphaF(0.18)
            painter.setBrush(wash)
            for polygon in analysis.separating_planes(snapshot.network, samples, box)[:MOST_PLANES]:
                painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y, _ in self._flatten(polygon, box)]))
            points, classes = (
                self._flatten(samples.inputs[:MOST_POINTS], box),
                samples.classes(samples.targets.T),
            )
            size = px(15 if len(points) <= 20 else 8)
            painter.setPen(QPen(QColor(colours.paper), 1.5))
            for index in np.argsort(-points[:, 2]):
                painter.setBrush(QColor(colours.class_colour(classes[index])))
                placing = QTransform().translate(*points[index, :2]).scale(size, size)
                painter.drawPath(placing.map(class_shape(classes[index])))
            painter.setPen(QPen(QColor(colours.ink), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(
                QPointF(*self._flatten(snapshot.a[None, :3], box)[0, :2]), 0.85 * size, 0.85 * size
            )

    def _paint_names(self, painter: QPainter, corners: Floats) -> None:
        """Each input's name goes beside the edge of its direction that is furthest out."""
        snapshot, middle = self._inspection.snapshot, corners[:, :2].mean(axis=0)
        painter.setFont(font(13.5))
        painter.setPen(QColor(theme().muted))
        for axis in range(3):
            edges = (
                np.array(
                    [(corners[k, :2] + corners[k | 1 << axis, :2]) / 2 for k in range(8) if not k >> axis & 1]
                )
                - middle
            )
            outward = edges[(np.hypot(*edges.T) + 0.01 * (edges[:, 1] - edges[:, 0])).argmax()]
            name = snapshot.names.get(snapshot.wiring.ids[axis], value_symbol(snapshot.wiring, axis))[:12]
            room = np.array([painter.fontMetrics().horizontalAdvance(name) / 2 + px(6), px(13)])
            x, y = middle + outward + room * outward / max(np.hypot(*outward), 1)
            painter.drawText(QRectF(x - 100, y - 20, 200, 40), Qt.AlignmentFlag.AlignCenter, name)
        painter.drawText(
            self.rect(), Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight, self.tr("Drag to turn")
        )

    def _flatten(self, points: Floats, box: analysis.Extent) -> Floats:
        """Pixels across, pixels down, and depth."""
        x, y, z = (2 * (points - box.low) / (box.high - box.low) - 1).T
        across, away = (
            x * np.cos(self.yaw) - y * np.sin(self.yaw),
            x * np.sin(self.yaw) + y * np.cos(self.yaw),
        )
        up, depth = (
            z * np.cos(self.pitch) + away * np.sin(self.pitch),
            away * np.cos(self.pitch) - z * np.sin(self.pitch),
        )
        scale = min(self.width() / 4.4, self.height() / 3.7)
        return np.column_stack([self.width() / 2 + scale * across, self.height() / 2 - scale * up, depth])
