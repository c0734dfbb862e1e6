"""An open document: its file, its undo history, and the one way to edit it."""

from collections.abc import Callable, Hashable, Iterable
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from nnsim.app import preferences
from nnsim.app.notices import Notice
from nnsim.app.translation import localised, say
from nnsim.documents import files, guides
from nnsim.documents.document import About, Document, E
from nnsim.documents.guides import Bookmark
from nnsim.documents.outputs import check_output
from nnsim.documents.writing import digest_of, write_whole
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.run import Moment

if TYPE_CHECKING:
    from nnsim.data.pictures import PendingPicture

UNDO_STEPS = 200


class OnDisk(Enum):
    """What has become of a session's file since it was last read or written."""

    SAME = auto()
    CHANGED = auto()
    GONE = auto()


class Session(QObject, Generic[E]):
    """It outlives its widgets, which a change of theme, language or size builds anew."""

    edited = Signal()  # by an edit, an undo or a redo
    moved = Signal()  # the run has gone to another moment, or has stopped
    selected = Signal()  # what the user is looking at has changed, though the document has not
    rearranged = Signal()  # another view is in front, or a quiz or the lesson's editor has come or gone
    swapped = Signal()  # an undo or a redo, just before `edited`
    told = Signal(object)  # the new `notice`
    touched = Signal(object)  # itself, when what is unsaved may have changed
    reshaped = Signal()  # the workbench must be built anew
    refused = Signal(object)  # a Message
    open_requested = Signal(object)  # paths, for the window to open as if they had been dropped on it

    def __init__(self, document: Document[E], path: Path | None = None, digest: str | None = None) -> None:
        """`digest` is that of the file at `path` when the document was read from it."""
        super().__init__()
        self.document = document
        self.path, self.digest = path, digest
        self._digest_seen = digest
        self._detached_title = ""
        self.inputs = set(preferences.inputs_of(path) if path else ())
        self.undo_stack = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.undo_stack.indexChanged.connect(self._announce_edit)
        self._saved_moment = document.experiment.moment
        self.refused.connect(self._warn)
        # None of the rest is saved.
        self.notice: Notice | None = None  # the answer to what the user last did
        self.view_state: dict[Hashable, dict[str, object]] = {}  # zoom and selection, between workbenches
        self.pending_pictures: list[PendingPicture] = []  # pictures that wait in a preview
        self.lesson_start = Bookmark.of(document)  # before the guide first moved on
        self.saved_place: Bookmark | None = None  # where a lesson was saved, if that is past its start
        self.authoring = self.quizzing = self.shows_setup = False
        self.revealed: Moment | None = None  # where the quiz has shown its answer

    @property
    def experiment(self) -> E:
        """Undo replaces it, so never keep it."""
        return self.document.experiment

    @property
    def title(self) -> str:
        if self.path:
            return self.path.stem
        return self._detached_title or localised(self.document.about.title) or self.tr("Untitled")

    @property
    def title_of_copy(self) -> str:
        return self.tr("{title} (my copy)").format(title=self.title)

    @property
    def on_disk(self) -> OnDisk:
        """As of the last `check_file`."""
        if self.path and self._digest_seen is None:
            return OnDisk.GONE
        return OnDisk.SAME if self._digest_seen == self.digest else OnDisk.CHANGED

    @property
    def modified(self) -> bool:
        """Whether closing would lose anything."""
        return self.has_edits or self.on_disk is OnDisk.GONE

    @property
    def has_edits(self) -> bool:
        """Merely playing a lesson is not work that could be lost; training one's own file is."""
        moved = self.path is not None and self.experiment.moment != self._saved_moment
        return moved or not self.undo_stack.isClean()

    @property
    def unfinished(self) -> str:
        """What to ask before closing, if a preview holds work that saving would not keep."""
        if (draft := self.document.draft) and draft.has_work:
            question = self.tr("Your changes to “{name}” have not been imported yet. Discard them?")
            return question.format(name=(draft.source or draft.tables[0]).name)
        if self.pending_pictures:
            return self.tr("Some pictures are still waiting in the preview. Discard them?")
        return ""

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
            self.refused.emit(error.message)
            return False
        self.undo_stack.push(_Edit(self, name, before, gesture))
        return True

    def replace(self, name: str, experiment: E) -> None:
        before, self.document.experiment = self.experiment.copy(), experiment
        self.undo_stack.push(_Edit(self, name, before, None))

    def edit_about(self, name: str, about: About, gesture: object = None) -> None:
        self.undo_stack.push(_EditAbout(self, name, about, gesture))

    def show_view(self, key: str) -> None:
        self.document.viewing.view = key
        self.rearranged.emit()

    def tell(self, notice: Notice | None) -> None:
        """It stays until the user does something else."""
        self.notice = notice
        self.told.emit(notice)

    def dismiss(self) -> None:
        self.tell(None)

    def export(self, path: Path, content: bytes) -> None:
        """Raises a Refusal if the file may not or cannot be written."""
        check_output(path, [path.suffix.lower()], self.inputs)
        write_whole(path, content)
        self.tell(Notice(self.tr("Saved “{name}”.").format(name=path.name), "good"))

    def add_inputs(self, paths: Iterable[Path]) -> None:
        """Note files that were imported here, so that no export or save of this tab replaces them."""
        self.inputs |= {path.absolute() for path in paths}

    def mark_unsaved(self) -> None:
        self.undo_stack.resetClean()
        self._announce_edit()

    def save(self, path: Path) -> None:
        files.save(guides.with_first_scene(self._document_to_save(), self.lesson_start), path)
        preferences.remember_inputs(path, self.inputs)
        self.path = path
        self.digest = self._digest_seen = digest_of(path)
        if not self._only_rewound:
            self.saved_place = None
        if not guides.has_begun(self.document):
            self.lesson_start = Bookmark.of(self.document)
        self.mark_saved()

    def mark_saved(self) -> None:
        self._saved_moment = self.experiment.moment
        self.undo_stack.setClean()
        self.touched.emit(self)

    def check_file(self) -> bool:
        """Bring `on_disk` up to date. Returns whether the file has changed since the last check."""
        if self.path is None or (found := digest_of(self.path)) == self._digest_seen:
            return False
        self._digest_seen = found
        self.touched.emit(self)
        return True

    def detach(self) -> None:
        """Give up the file to another tab, and go on as an unsaved copy."""
        self._detached_title = self.title_of_copy
        self.path = self.digest = self._digest_seen = None
        self.mark_unsaved()

    @property
    def _only_rewound(self) -> bool:
        return not (self.has_edits or guides.has_begun(self.document))

    def _document_to_save(self) -> Document:
        """Opening a lesson at its first step is no reason to lose the work that was saved further on."""
        if self.saved_place and self._only_rewound:
            return Document(self.saved_place.experiment, self.document.about, self.saved_place.viewing)
        return self.document

    def _warn(self, message: Message) -> None:
        self.tell(Notice(say(message), "warning"))

    def _announce_edit(self) -> None:
        self.dismiss()
        self.touched.emit(self)
        self.edited.emit()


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
    def __init__(self, session: Session[E], name: str, about: About, gesture: object) -> None:
        super().__init__(name)
        self._session, self._other, self._gesture = session, about, gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 2

    def mergeWith(self, other: QUndoCommand) -> bool:
        return isinstance(other, _EditAbout) and other._gesture == self._gesture

    def redo(self) -> None:
        document = self._session.document
        document.about, self._other = self._other, document.about
        if document.about.hidden != self._other.hidden:
            self._session.reshaped.emit()

    def undo(self) -> None:
        self.redo()
