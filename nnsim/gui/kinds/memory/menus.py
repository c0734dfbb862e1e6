"""The memory's commands, for the menu bar and for the menus that pop up."""

from functools import partial

from PySide6.QtCore import QObject

from nnsim.gui.kinds.memory.edits import MemoryEdits
from nnsim.gui.kinds.memory.sources import Sources
from nnsim.gui.widgets.commands import SEPARATOR, Command, Entry, Menu


class Commands(QObject):
    def __init__(self, edits: MemoryEdits, sources: Sources) -> None:
        super().__init__(edits)
        self._edits, self._sources = edits, sources

    def adding(self) -> list[Entry]:
        edits, sources = self._edits, self._sources
        return [
            Command(self.tr("Memorise the cue"), edits.memorise_cue, "Ctrl+M"),
            Command(self.tr("Draw a new memory"), edits.draw_new_memory),
            Command(self.tr("Type characters…"), partial(sources.ask_for_characters, to_memorise=True)),
            Command(
                self.tr("Type a vector…"),
                sources.ask_for_vector,
                enabled=lambda: edits.experiment.design.small,
            ),
            Command(self.tr("Open pictures…"), sources.open_pictures, "Ctrl+I"),
        ]

    def for_memory(self, index: int) -> list[Entry]:
        edits, sources, shelf = self._edits, self._sources, self._edits.experiment.shelf
        return [
            Command(self.tr("Use as cue"), partial(edits.use_as_cue, index)),
            Command(self.tr("Trace over it"), partial(edits.inspection.set, traced=index)),
            Command(self.tr("Show its unstable pixels"), partial(edits.inspection.inspect, index)),
            SEPARATOR,
            Command(self.tr("Edit"), partial(edits.inspection.set, editing=index)),
            Command(self.tr("Rename…"), partial(sources.ask_for_name, index)),
            Command(
                self.tr("Save as a picture…"),
                partial(sources.save_picture, shelf.pictures[index], shelf.names[index]),
            ),
            Command(self.tr("Delete"), partial(edits.delete, index)),
        ]

    def for_shelf(self) -> list[Entry]:
        edits = self._edits
        return [
            *self.adding(),
            SEPARATOR,
            Command(self.tr("Resize the grid…"), self._sources.ask_for_grid),
            Command(
                self.tr("Delete all memories"),
                edits.empty_shelf,
                enabled=lambda: bool(edits.experiment.shelf),
            ),
        ]

    def directions(self) -> dict[str, str]:
        return {
            "up": self.tr("Up"),
            "down": self.tr("Down"),
            "left": self.tr("Left"),
            "right": self.tr("Right"),
        }

    def _sides(self) -> dict[str, str]:
        return {
            "top": self.tr("Top"),
            "bottom": self.tr("Bottom"),
            "left": self.tr("Left"),
            "right": self.tr("Right"),
        }

    def for_drawing(self) -> list[Entry]:
        edits, sources = self._edits, self._sources
        shifts = [
            Command(caption, partial(edits.nudge, direction), f"Shift+{direction.title()}")
            for direction, caption in self.directions().items()
        ]
        halves = [Command(caption, partial(edits.hide_half, side)) for side, caption in self._sides().items()]
        return [
            Command(self.tr("Clear"), edits.clear, "C"),
            Command(self.tr("Invert"), edits.invert, "V"),
            Menu(self.tr("Shift"), shifts),
            Menu(self.tr("Hide half of the cue"), halves),
            Command(self.tr("Stamp a character…"), sources.ask_for_characters, "T"),
            Command(
                self.tr("Save as a picture…"), lambda: sources.save_picture(edits.drawing, self.tr("cue"))
            ),
        ]

    def for_state(self) -> list[Entry]:
        edits, session = self._edits, self._edits.session

        def toggle_middle() -> None:
            shown = not edits.experiment.shows_middle
            session.edit(self.tr("Show a middle state"), lambda each: setattr(each, "shows_middle", shown))

        return [
            Command(
                self.tr("Show a middle state"), toggle_middle, checked=lambda: edits.experiment.shows_middle
            ),
            Command(self.tr("Use the state as the cue"), lambda: edits.start_from(edits.experiment.picture)),
            Command(self.tr("Memorise the state"), lambda: edits.memorise([edits.experiment.picture], [""])),
            Command(
                self.tr("Save the state as a picture…"),
                lambda: self._sources.save_picture(edits.experiment.picture, self.tr("state")),
            ),
        ]
