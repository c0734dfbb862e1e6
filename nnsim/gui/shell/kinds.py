"""The kinds of experiment that the window can open."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message

if TYPE_CHECKING:
    from nnsim.gui.shell.workbench import Workbench


@dataclass(frozen=True)
class Kind:
    caption: Message
    summary: Message
    icon: str
    shortcut: str
    workbench_path: str  # imported on first use

    @property
    def workbench(self) -> type[Workbench]:
        return resolve_name(self.workbench_path)


KINDS = {
    "network": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New network"),
        QT_TRANSLATE_NOOP("Kinds", "Draw neurons and links, and train them"),
        "graph-outline",
        "Ctrl+N",
        "nnsim.gui.feedforward.workbench:NetworkWorkbench",
    ),
    "memory": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New memory"),
        QT_TRANSLATE_NOOP("Kinds", "Draw patterns, spoil them, get them back"),
        "grid",
        "Ctrl+Shift+N",
        "nnsim.gui.feedback.workbench:MemoryWorkbench",
    ),
    "words": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New word list"),
        QT_TRANSLATE_NOOP("Kinds", "Type a part of a word, get it all"),
        "format-letter-case",
        "",
        "nnsim.gui.association.words.workbench:WordsWorkbench",
    ),
    "pairs": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New pairs"),
        QT_TRANSLATE_NOOP("Kinds", "Let one thing recall another"),
        "swap-horizontal",
        "",
        "nnsim.gui.association.pairs.workbench:PairsWorkbench",
    ),
    "tour": Kind(
        QT_TRANSLATE_NOOP("Kinds", "New tour"),
        QT_TRANSLATE_NOOP("Kinds", "Place cities, find a short round trip"),
        "map-marker-path",
        "",
        "nnsim.gui.association.tour.workbench:TourWorkbench",
    ),
}
