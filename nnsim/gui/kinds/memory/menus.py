"""The memory's commands, for the menu bar and for the menus that pop up."""

from functools import partial

from PySide6.QtCore import QObject

from nnsim.gui.kinds.memory.controller import MemoryController
from nnsim.gui.kinds.memory.sources import Sources
from nnsim.gui.widgets.action_controls import command_for, commands_for
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry, Menu


class Commands(QObject):
    def __init__(self, controller: MemoryController, sources: Sources) -> None:
        super().__init__(sources)
        self._controller, self._edits, self._sources = controller, controller.edits, sources
        self._command = partial(command_for, controller)

    def adding(self) -> list[Entry]:
        edits, sources = self._edits, self._sources
        return [
            Command(self.tr("Memorise the cue"), partial(self._controller.perform, "memorise"), "Ctrl+M"),
            self._command("new_memory"),
            Command(self.tr("Type characters…"), partial(sources.ask_for_characters, to_memorise=True)),
            Command(
                self.tr("Type a vector…"),
                sources.ask_for_vector,
                enabled=lambda: edits.experiment.design.small,
            ),
            self._command("open_pictures", "Ctrl+I"),
        ]

    def for_memory(self, index: int) -> list[Entry]:
        edits, sources, shelf = self._edits, self._sources, self._edits.experiment.shelf
        return [
            Command(self.tr("Use as cue"), partial(self._controller.perform, "use_memory", index + 1)),
            Command(self.tr("Trace over it"), partial(edits.inspection.set, traced=index)),
            Command(self.tr("Show its unstable pixels"), partial(edits.inspection.inspect, index)),
            SEPARATOR,
            Command(self.tr("Edit"), partial(edits.open_memory, index)),
            Command(self.tr("Rename…"), partial(sources.ask_for_name, index)),
            Command(
                self.tr("Save as a picture…"),
                partial(sources.save_picture, shelf.pictures[index], shelf.names[index]),
            ),
            Command(self.tr("Delete"), partial(edits.delete, index)),
        ]

    def for_shelf(self) -> list[Entry]:
        resize = Command(self.tr("Resize the grid…"), self._sources.ask_for_grid)
        return [*self.adding(), SEPARATOR, resize, self._command("empty_shelf")]

    def _sides(self) -> dict[str, str]:
        return {
            "top": self.tr("Top"),
            "bottom": self.tr("Bottom"),
            "left": self.tr("Left"),
            "right": self.tr("Right"),
        }

    def for_drawing(self) -> list[Entry]:
        edits, sources = self._edits, self._sources
        keys = ("Shift+Up", "Shift+Down", "Shift+Left", "Shift+Right")
        halves = [
            Command(caption, partial(self._controller.perform, f"hide_{side}"))
            for side, caption in self._sides().items()
        ]
        return [
            self._command("clear", "C"),
            self._command("invert", "V"),
            Menu(self.tr("Shift"), commands_for(self._controller, "shift", keys)),
            Menu(self.tr("Hide half of the cue"), halves),
            self._command("stamp", "T"),
            Command(
                self.tr("Save as a picture…"), lambda: sources.save_picture(edits.drawing, self.tr("cue"))
            ),
        ]

    def for_state(self) -> list[Entry]:
        edits = self._edits
        return [
            *map(self._command, ("middle", "use_state", "memorise_state")),
            Command(
                self.tr("Save the state as a picture…"),
                lambda: self._sources.save_picture(edits.experiment.picture, self.tr("state")),
            ),
        ]
