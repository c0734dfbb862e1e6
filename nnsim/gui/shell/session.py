"""An open document: its file, its undo history, and the one way to edit it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from nnsim.documents import files
from nnsim.documents.document import About, Document, E, Viewing
from nnsim.engine.experiment import Moment
from nnsim.engine.messages import Refusal
from nnsim.gui.shell.wording import localised

if TYPE_CHECKING:
    from nnsim.gui.canvas.importer import Arrival

UNDO_STEPS = 200


class Session(QObject, Generic[E]):
    changed = Signal()  # anything that is shown, by an edit or by time
    edited = Signal()  # an edit, an undo or a redo, just before `changed`
    swapped = Signal()  # an undo or a redo, just before `edited`
    touched = Signal(object)  # itself, when what is unsaved may have changed
    reshaped = Signal()  # the workbench must be built anew
    refused = Signal(object)  # a Message

    def __init__(self, document: Document[E], path: Path | None = None) -> None:
        super().__init__()
        self.document = document
        self.path = path
        self.undo_stack = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.undo_stack.indexChanged.connect(self._announce_edit)
        self._saved_moment = document.experiment.moment
        # These outlive a workbench, but are not saved.
        self.bookmarks: list[tuple[E, Viewing]] = []  # how things stood before each press of the clicker
        self.arrivals: list[Arrival] = []  # pictures that wait in a preview
        self.guided_to: Moment | None = self._saved_moment  # where the guide left the run, until an edit
        self.authoring = self.quizzing = self.shows_setup = False

    @property
    def experiment(self) -> E:
        """Undo replaces it, so never keep it."""
        return self.document.experiment

    @property
    def title(self) -> str:
        return self.path.stem if self.path else localised(self.document.about.title) or self.tr("Untitled")

    @property
    def modified(self) -> bool:
        """Merely playing a lesson is not work that could be lost; training one's own file is."""
        moved = self.path is not None and self.experiment.moment != self._saved_moment
        return moved or not self.undo_stack.isClean()

    def edit(self, name: str, change: Callable[[E], object], gesture: object = None) -> bool:
        """Apply `change` as the undo step `name`. Edits that share a `gesture` are one step.

        If `change` raises a Refusal, nothing changes and the user is told why.
        """
        before = self.experiment.copy()
        try:
            change(self.experiment)
        except Exception as error:
            self.document.experiment = before
            if not isinstance(error, Refusal):
                raise
            self.changed.emit()
            self.refused.emit(error.message)
            return False
        self.undo_stack.push(_Edit(self, name, before, gesture))
        return True

    def replace(self, name: str, experiment: E) -> None:
        before, self.document.experiment = self.experiment.copy(), experiment
        self.undo_stack.push(_Edit(self, name, before, None))

    def edit_about(self, name: str, about: About) -> None:
        self.undo_stack.push(_EditAbout(self, name, about))

    def mark_unsaved(self) -> None:
        self.undo_stack.resetClean()
        self._announce_edit()

    def save(self, path: Path) -> None:
        files.save(self.document, path)
        self.path = path
        self._saved_moment = self.experiment.moment
        self.undo_stack.setClean()
        self.touched.emit(self)
        self.changed.emit()

    def _announce_edit(self) -> None:
        self.guided_to = None
        self.touched.emit(self)
        self.edited.emit()
        self.changed.emit()


class _Edit(QUndoCommand):
    """Holds the experiment on the other side of an edit. Swapping means that undo loses no training."""

    def __init__(self, session: Session[E], name: str, before: E, gesture: object) -> None:
        super().__init__(name)
        self._session = session
        self._other = before
        self._gesture = gesture
        self._pushed = False

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, _Edit) and other._gesture == self._gesture

    def redo(self) -> None:
        if self._pushed:
            self._swap()
        self._pushed = True

    def undo(self) -> None:
        self._swap()

    def _swap(self) -> None:
        document = self._session.document
        document.experiment, self._other = self._other, document.experiment.copy()
        self._session.swapped.emit()


class _EditAbout(QUndoCommand):
    def __init__(self, session: Session[E], name: str, about: About) -> None:
        super().__init__(name)
        self._session, self._other = session, about

    def redo(self) -> None:
        document = self._session.document
        document.about, self._other = self._other, document.about
        if document.about.hidden != self._other.hidden:
            self._session.reshaped.emit()

    def undo(self) -> None:
        self.redo()
