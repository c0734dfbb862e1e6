"""Where patterns come from and go to, other than the pen: the keyboard, picture files and the clipboard."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject

from nnsim.app.translation import say
from nnsim.data import pictures
from nnsim.data.pictures import PendingPicture
from nnsim.data.tables.source import SUFFIXES as TABLE_SUFFIXES
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.hopfield import patterns
from nnsim.gui.kinds.memory.edits import MemoryEdits
from nnsim.gui.kinds.memory.prompt import Prompt
from nnsim.gui.widgets.canvas import stamping
from nnsim.gui.widgets.canvas.importer import PictureImporter, pasted_picture
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.workbench.workbench import Workbench

FITTED_SIDE = 180
MOST_CAUSES = 3
MOST_IN_DETAIL = 32  # more pictures than this wait in memory at a lower resolution


class Sources(QObject):
    def __init__(self, edits: MemoryEdits, owner: Workbench) -> None:
        super().__init__(owner)
        self._edits, self._owner = edits, owner
        self._refuse = edits.session.refused.emit
        self.prompt = Prompt()
        self.prompt.refused.connect(self._refuse)
        self.memorise_button = text_button(self.tr("Memorise"), self._memorise_pictures)
        self.cue_button = text_button(self.tr("Use as cue"), self._cue_picture)
        tip = self.tr("Give the grid this picture’s proportions, and enough pixels to show it")
        self.fit_button = text_button(self.tr("Fit the grid"), self._fit_grid, tip)
        self.importer = PictureImporter(
            edits.session.file.pending_pictures, self.memorise_button, self.cue_button, self.fit_button
        )
        self.importer.closed.connect(edits.session.selected)

    def ask_for_characters(self, to_memorise: bool = False) -> None:
        answers = [(self.tr("Stamp"), self._stamp), (self.tr("Memorise each"), self._memorise_characters)]
        self.prompt.ask(self.tr("Characters"), "", dict(answers[::-1] if to_memorise else answers))

    def ask_for_vector(self) -> None:
        self.prompt.ask(self.tr("Vector, such as 1 −1 1"), "", {self.tr("Memorise"): self._memorise_vector})

    def ask_for_name(self, index: int) -> None:
        shelf = self._edits.experiment.shelf
        self.prompt.ask(
            self.tr("Name"), shelf.names[index], {self.tr("Rename"): partial(self._edits.rename, index)}
        )

    def ask_for_grid(self) -> None:
        rows, columns = self._edits.drawing.shape
        answers = {self.tr("Resize"): lambda text: self._edits.resize(patterns.parse_shape(text))}
        self.prompt.ask(self.tr("Width × height"), f"{columns} × {rows}", answers)

    def open_pictures(self) -> None:
        name_filter = (
            self.tr("Pictures") + f" (*{' *'.join(pictures.READABLE)});;" + self.tr("All files") + " (*)"
        )
        self._preview_files(self._owner.ask_to_import(self.tr("Open pictures"), name_filter))

    def save_picture(self, pixels: Pixels, name: str) -> None:
        if path := self._owner.ask_to_export(self.tr("Save as a picture"), name, pictures.FORMATS):
            self._owner.export(path, lambda: pictures.encode(pixels, path.name))

    def receive(self, content: QMimeData) -> bool:
        """A table is left for a network to learn from."""
        paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
        if paths and all(path.suffix.lower() in TABLE_SUFFIXES for path in paths):
            return False
        if paths:
            self._preview_files(paths)
        elif content.hasImage():
            self._preview([(pasted_picture(content), self.tr("Pasted"))])
        return bool(paths) or content.hasImage()

    def _preview_files(self, paths: Sequence[Path]) -> None:
        self._preview([(path, path.name) for path in paths])

    def _preview(self, sources: Sequence[tuple[Path | bytes, str]]) -> None:
        """A bad file is named, and does not hold up the good ones."""
        pending_pictures, refusals = [], []
        side = pictures.WORKING_SIDE if len(sources) <= MOST_IN_DETAIL else patterns.LONGEST_SIDE
        for source, name in sources:
            try:
                patterns.check_size(self._edits.drawing.shape, len(sources))
                pending_pictures.append(PendingPicture(Path(name).stem, pictures.read(source, name, side)))
            except Refusal as refusal:
                refusals.append(say(refusal.message))
        if pending_pictures:
            self._edits.player.pause()
            self.importer.add(pending_pictures)
            self._edits.open_memory(None)
        if refusals:
            causes = " ".join(list(dict.fromkeys(refusals))[:MOST_CAUSES])
            self._refuse(Message("", "{causes}", {"causes": causes}))

    def _memorise_pictures(self) -> None:
        pending_pictures, shape = self.importer.pending_pictures, self._edits.drawing.shape
        if self._edits.memorise(
            [each.pattern(shape) for each in pending_pictures], [each.name for each in pending_pictures]
        ):
            self.importer.close_preview()

    def _cue_picture(self) -> None:
        self._edits.start_from(self.importer.current.pattern(self._edits.drawing.shape))
        self.importer.close_preview()

    def _fit_grid(self) -> None:
        arrival = self.importer.current
        self._edits.resize(
            pictures.natural_shape(pictures.cropped(arrival.greys, arrival.conversion), FITTED_SIDE)
        )

    def _stamp(self, text: str) -> bool:
        """Several characters are stamped as one word."""
        return self._edits.stamp(stamping.stamp(text, self._edits.drawing.shape))

    def _memorise_characters(self, text: str) -> bool:
        names, shelf = stamping.characters(text), self._edits.experiment.shelf
        patterns.check_size(shelf.shape, len(shelf) + len(names))
        return self._edits.memorise([stamping.stamp(name, shelf.shape) for name in names], names)

    def _memorise_vector(self, text: str) -> bool:
        design = self._edits.experiment.design
        return self._edits.memorise(
            [patterns.parse_vector(text, design.shelf.shape, design.settings.binary)], [""]
        )
