"""Walks a lesson's guide: turning to a step, performing its actions, and reversing them."""

from collections.abc import Callable
from typing import Any, Protocol

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from nnsim.app.document_file import DocumentFile
from nnsim.app.notices import Notice, Offer
from nnsim.app.player import Player
from nnsim.app.session import Session
from nnsim.documents import guides
from nnsim.documents.document import SCENE, Document, GuideStep
from nnsim.engine.core.run import Moment


class Performer(Protocol):
    """What a lesson needs of an experiment's controller."""

    session: Session
    player: Player

    def replay(self, name: str, stored: Any, gesture: object = None) -> None: ...


class LessonPlayer(QObject):
    """As with a slide's builds, each press of a clicker does one action, and then one moves on.

    Going back is an undo step of its own, so that whatever the teacher did meanwhile can be brought back.
    """

    turned = Signal()

    def __init__(self, file: DocumentFile, front: Callable[[], Performer]) -> None:
        """`front` gives the controller of the experiment in front."""
        super().__init__(file)
        self._file, self._document, self._front = file, file.document, front
        self._bookmarks: list[Document] = []  # how things stood before each press of the clicker
        self._begun = guides.has_begun(file.document)
        self._guided_to: Moment | None = (
            file.document.experiment.moment
        )  # where it left the run, until an edit
        file.edited.connect(self._lose_track)

    @property
    def index(self) -> int:
        return min(self._document.viewing.guide_step, max(len(self._document.about.guide) - 1, 0))

    @property
    def step(self) -> GuideStep | None:
        guide = self._document.about.guide
        return guide[self.index] if guide else None

    def turn(self, steps: int) -> None:
        """Go to another step, taking up its scene and view but performing nothing."""
        if 0 <= self.index + steps < len(self._document.about.guide):
            self._note_start()
            self._bookmarks.clear()
            self._arrive(self.index + steps)

    def press_on(self) -> None:
        """With no guide a clicker steps the run."""
        player, step, document = self._front().player, self.step, self._document
        if step is None:
            player.step()
            return
        # What follows may count on the run having ended. One that never ends gives way to a second press.
        if player.playing and not player.flat_out:
            player.rush()
            return
        player.pause()
        done = document.viewing.guide_actions
        if done >= len(step.actions) and self.index == len(document.about.guide) - 1:
            return
        # The words count on so many steps, whatever has been stepped by hand for a question.
        counted = step.actions[min(done, len(step.actions) - 1)] if step.actions else []
        if self._guided_to and any(move.action == "step" for move in counted):
            document.experiment.go(self._guided_to)
            self._front().session.moved.emit()
        self._note_start()
        self._bookmarks.append(document.copy())
        if done < len(step.actions):
            document.viewing.guide_actions += 1
            gesture = object()
            for move in step.actions[done]:
                self._file.bring(move.experiment or step.experiment)
                self._front().replay(move.action, move.value, gesture)
            self._note_turn()
        else:
            self._arrive(self.index + 1)

    def press_back(self) -> None:
        self._front().player.pause()
        if self.step is None:
            self._front().player.step(forward=False)
        elif not self._bookmarks:
            self.turn(-1)
        else:
            self._return_to(self._bookmarks.pop(), self.tr("Go back in the guide"))

    def offer_to_resume(self) -> None:
        if place := self._file.saved_place:
            step = min(place.viewing.guide_step + 1, len(self._document.about.guide))
            text = self.tr("This lesson was saved at step {step}.").format(step=step)
            offer = Offer(self.tr("Continue from there"), self.resume)
            self._front().session.tell(Notice(text, offers=(offer,)))

    def resume(self) -> None:
        """Go to where the lesson was saved. That is what its file holds, so it is no unsaved work."""
        assert self._file.saved_place is not None
        self._front().player.pause()
        had_edits = self._file.has_edits
        self._note_start()
        self._bookmarks[:] = [self._document.copy()]
        self._return_to(self._file.saved_place.copy(), self.tr("Continue the lesson"))
        if not had_edits:
            self._file.mark_saved()

    def rewrite(self, name: str, guide: list[GuideStep], index: int, gesture: object = None) -> None:
        """Replace the guide, as the undo step `name`, and stand at its step `index`."""
        self._document.viewing.guide_step, self._document.viewing.guide_actions = index, 0
        self._bookmarks.clear()
        self._begun |= index > 0
        self._file.edit_about(name, replace(self._document.about, guide=guide), gesture)

    def _lose_track(self) -> None:
        self._guided_to = None

    def _return_to(self, bookmark: Document, name: str) -> None:
        for field in ("guide_step", "guide_actions", *guides.VIEWING_FIELDS):
            setattr(self._document.viewing, field, getattr(bookmark.viewing, field))
        self._file.replace(name, bookmark.experiments)
        self._file.bring(bookmark.viewing.experiment)
        self._show()

    def _note_start(self) -> None:
        if not self._begun:
            self._file.lesson_start, self._begun = self._document.copy(), True

    def _arrive(self, index: int) -> None:
        """Turning back past a step that set a scene returns to the scene before it."""
        guide = self._document.about.guide
        step, later = guide[index], guide[index + 1 :] if index < self.index else []
        following = next((each for each in later if each.experiment == step.experiment), None)
        self._file.bring(step.experiment)
        if scene := guides.scene_at(guide, index) if following and following.scene else step.scene:
            self._front().replay(SCENE, scene)
        guides.turn_to(self._document.viewing, guide, index)
        self._show()

    def _show(self) -> None:
        self._front().session.rearranged.emit()
        self._note_turn()

    def _note_turn(self) -> None:
        self._guided_to = None if self._front().player.travelling else self._document.experiment.moment
        self.turned.emit()
