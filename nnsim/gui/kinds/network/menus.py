"""The Network and Textbook menus."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from nnsim.gui.kinds.network.edits import NetworkEdits
from nnsim.gui.kinds.network.stage import ZOOM_STEP, NetworkStage
from nnsim.gui.widgets.commands import SEPARATOR, Command, LiveMenu, Menu

DIGITS = (2, 3, 4, 5, 6, 8, 10)


class NetworkMenus(QObject):
    def __init__(self, edits: NetworkEdits, stage: NetworkStage) -> None:
        super().__init__(stage)
        self._edits, self._stage = edits, stage

    def network(self) -> Menu:
        edits, stage, diagram = self._edits, self._stage, self._stage.diagram
        return Menu(
            self.tr("&Network"),
            [
                Command(self.tr("Add a hidden layer"), edits.add_layer),
                Command(
                    self.tr("Remove a hidden layer"), edits.remove_layer, enabled=stage.fewer_layers.isEnabled
                ),
                SEPARATOR,
                Command(
                    self.tr("Select all neurons"), diagram.select_all, QKeySequence.StandardKey.SelectAll
                ),
                *diagram.selection_commands(),
                SEPARATOR,
                Command(self.tr("Draw new starting weights"), edits.draw_new_weights, "Ctrl+D"),
                Command(
                    self.tr("Start from here"),
                    edits.start_from_here,
                    enabled=lambda: edits.state.position > 0,
                ),
                Command(self.tr("Keep this run"), edits.keep_run, enabled=lambda: edits.state.position > 0),
                LiveMenu(self.tr("Bring back a run"), self._kept_runs),
                Command(
                    self.tr("Forget kept runs"),
                    edits.forget_runs,
                    enabled=lambda: bool(edits.session.experiment.kept),
                ),
                SEPARATOR,
                Command(self.tr("Zoom in"), partial(diagram.zoom_by, ZOOM_STEP), "="),
                Command(self.tr("Zoom out"), partial(diagram.zoom_by, 1 / ZOOM_STEP), "-"),
                Command(self.tr("Fit"), diagram.fit, "0"),
                Command(self.tr("Tidy"), diagram.tidy, "Ctrl+T"),
                Command(self.tr("Drag to pan"), stage.toggle_hand, checked=lambda: diagram.panning),
                Command(
                    self.tr("Maps in hidden neurons"), stage.toggle_maps, checked=lambda: diagram.shows_maps
                ),
            ],
        )

    def textbook(self) -> Menu:
        edits = self._edits
        written = partial(_option, lambda: edits.session.experiment.notation, edits.set_notation)
        computed = partial(_option, lambda: edits.state.settings, edits.configure)
        return Menu(
            self.tr("&Textbook"),
            [
                written("δ = ∂E/∂n", "downhill_delta", False),
                written("δ = −∂E/∂n", "downhill_delta", True),
                SEPARATOR,
                written(self.tr("Bias: n = Wp + b"), "threshold", False),
                written(self.tr("Threshold: n = Wp − θ"), "threshold", True),
                SEPARATOR,
                computed("E = ½Σe²", "halved", True),
                computed("E = Σe²", "halved", False),
                SEPARATOR,
                computed(self.tr("A batch is averaged"), "averaged", True),
                computed(self.tr("A batch is summed"), "averaged", False),
                SEPARATOR,
                Menu(self.tr("Digits"), [written(str(digits), "digits", digits) for digits in DIGITS]),
            ],
        )

    def _kept_runs(self) -> list[Command]:
        edits = self._edits
        commands = [
            Command(self.tr("Run {number}").format(number=rank + 1), partial(edits.restore_run, rank))
            for rank, run in enumerate(edits.session.experiment.kept)
            if run.snapshot
        ]
        return commands or [Command(self.tr("No run to bring back"), lambda: None, enabled=lambda: False)]


def _option(
    current: Callable[[], object], change: Callable[..., object], caption: str, field: str, value: Any
) -> Command:
    def chosen() -> bool:
        return getattr(current(), field) == value

    return Command(caption, lambda: chosen() or change(**{field: value}), checked=chosen)
