"""Makes a diagram and the formula point together."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject

from nnsim.app.inspection import Inspection
from nnsim.engine.core.refs import ValueRef
from nnsim.gui.widgets.diagram.figure import Hit
from nnsim.gui.widgets.diagram.view import DiagramView


class SharedHover(QObject):
    """Pointing at a term lights its link or neuron, and pointing at one of those lights its terms.

    `hits_of` gives the places where a number may be drawn, the best first.
    """

    def __init__(
        self,
        diagram: DiagramView,
        inspection: Inspection,
        ref_of: Callable[[Hit], ValueRef | None],
        hits_of: Callable[[ValueRef], Iterable[Hit]],
    ) -> None:
        super().__init__(diagram)
        self._diagram, self._inspection, self._ref_of, self._hits_of = diagram, inspection, ref_of, hits_of
        self._passing = False  # so that neither side hears its own news back
        diagram.hover_changed.connect(self._tell_formula)
        inspection.hover_changed.connect(self._tell_diagram)

    def _tell_formula(self) -> None:
        if not self._passing:
            hit, self._passing = self._diagram.hovered, True
            self._inspection.hover(self._ref_of(hit) if hit else None)
            self._passing = False

    def _tell_diagram(self) -> None:
        if not self._passing and self._diagram.isVisible():
            ref, self._passing = self._inspection.hovered, True
            hits = self._hits_of(ref) if ref else ()
            self._diagram.hover(next((hit for hit in hits if self._diagram.locate(hit) is not None), None))
            self._passing = False
