"""The kinds of experiment that the window can open."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message


@dataclass(frozen=True)
class Kind:
    caption: Message
    summary: Message
    icon: str
    shortcut: str
    # Both are imported on first use.
    controller_path: str
    workbench_path: str

    @property
    def controller(self) -> Any:
        return resolve_name(self.controller_path)

    @property
    def workbench(self) -> Any:
        """Its subclass of Workbench, which this package may not import."""
        return resolve_name(self.workbench_path)


KINDS = {
    "network": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New network"),
        QT_TRANSLATE_NOOP("Kinds", "Draw neurons and links, and train them"),
        "graph-outline",
        "Ctrl+N",
        "nnsim.gui.kinds.network.controller:NetworkController",
        "nnsim.gui.kinds.network.workbench:NetworkWorkbench",
    ),
    "memory": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New memory"),
        QT_TRANSLATE_NOOP("Kinds", "Draw patterns, spoil them, get them back"),
        "grid",
        "Ctrl+Shift+N",
        "nnsim.gui.kinds.memory.controller:MemoryController",
        "nnsim.gui.kinds.memory.workbench:MemoryWorkbench",
    ),
    "words": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New word list"),
        QT_TRANSLATE_NOOP("Kinds", "Type a part of a word, get it all"),
        "format-letter-case",
        "",
        "nnsim.gui.kinds.words.controller:WordsController",
        "nnsim.gui.kinds.words.workbench:WordsWorkbench",
    ),
    "pairs": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New pairs"),
        QT_TRANSLATE_NOOP("Kinds", "Let one thing recall another"),
        "swap-horizontal",
        "",
        "nnsim.gui.kinds.pairs.controller:PairsController",
        "nnsim.gui.kinds.pairs.workbench:PairsWorkbench",
    ),
    "tour": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New tour"),
        QT_TRANSLATE_NOOP("Kinds", "Place cities, find a short round trip"),
        "map-marker-path",
        "",
        "nnsim.gui.kinds.tour.controller:TourController",
        "nnsim.gui.kinds.tour.workbench:TourWorkbench",
    ),
}
