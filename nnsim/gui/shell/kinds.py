"""The kinds of experiment that the window can open."""

from dataclasses import dataclass
from pkgutil import resolve_name

from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message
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
}
