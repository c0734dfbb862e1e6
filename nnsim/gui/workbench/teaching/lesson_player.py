"""Walks a lesson's guide: turning to a step, performing its actions, and reversing them."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from nnsim.documents import files, guides
from nnsim.documents.document import GuideStep, Move, Scene
from nnsim.documents.guides import Bookmark
from nnsim.gui.widgets.notices import Notice, Offer
from nnsim.gui.workbench import handles

if TYPE_CHECKING:
    from nnsim.gui.workbench.workbench import Workbench


class LessonPlayer(QObject):
    """As with a slide's builds, each press of a clicker does one action, and then one moves on."""

    turned = Signal()

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench)
        self._workbench, self._session = workbench, workbench.session

    @property
    def index(self) -> int:
        document = self._session.document
        return min(document.viewing.guide_step, max(len(document.about.guide) - 1, 0))

    @property
    def step(self) -> GuideStep | None:
        guide = self._session.document.about.guide
        return guide[self.index] if guide else None

    def turn(self, steps: int) -> None:
        """Go to another step, taking up its scene and view but performing nothing."""
        if 0 <= self.index + steps < len(self._session.document.about.guide):
            self._note_start()
            self._session.bookmarks.clear()
            self._arrive(self.index + steps)

    def press_on(self) -> None:
        """With no guide a clicker steps the run."""
        player, step, document = self._workbench.player, self.step, self._session.document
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
        if self._session.guided_to and any(move.control == "step" for move in counted):
            document.experiment.go(self._session.guided_to)
            self._session.changed.emit()
        self._note_start()
        self._session.bookmarks.append(Bookmark.of(document))
        if done < len(step.actions):
            document.viewing.guide_actions += 1
            for move in step.actions[done]:
                self._make(move)
            self._note_turn()
        else:
            self._arrive(self.index + 1)

    def press_back(self) -> None:
        session = self._session
        self._workbench.player.pause()
        if self.step is None:
            self._workbench.player.step(forward=False)
        elif not session.bookmarks:
            self.turn(-1)
        else:
            self._return_to(session.bookmarks.pop(), self.tr("Go back in the guide"))

    def offer_to_resume(self) -> None:
        if place := self._session.saved_place:
            step = min(place.viewing.guide_step + 1, len(self._session.document.about.guide))
            text = self.tr("This lesson was saved at step {step}.").format(step=step)
            offer = Offer(self.tr("Continue from there"), self.resume)
            self._workbench.notices.tell(Notice(text, offers=(offer,)))

    def resume(self) -> None:
        """Go to where the lesson was saved. That is what its file holds, so it is no unsaved work."""
        session = self._session
        assert session.saved_place is not None
        self._workbench.player.pause()
        had_edits, (experiment, viewing) = session.has_edits, session.saved_place
        self._note_start()
        session.bookmarks[:] = [Bookmark.of(session.document)]
        self._return_to(Bookmark(experiment.copy(), viewing), self.tr("Continue the lesson"))
        if not had_edits:
            session.mark_saved()

    def _return_to(self, bookmark: Bookmark, name: str) -> None:
        for field in bookmark.viewing.__struct_fields__:
            setattr(self._session.document.viewing, field, getattr(bookmark.viewing, field))
        self._session.replace(name, bookmark.experiment)
        self._show()

    def _note_start(self) -> None:
        if not self._session.lesson_begun:
            self._session.lesson_start, self._session.lesson_begun = Bookmark.of(self._session.document), True

    def _arrive(self, index: int) -> None:
        """Turning back from a step that set a scene returns to the scene before it."""
        document, left = self._session.document, self.step
        guide, leaves_scene = document.about.guide, index < self.index and left and left.scene
        self._set(guides.scene_at(guide, index) if leaves_scene else guide[index].scene)
        guides.turn_to(document.viewing, guide, index)
        self._show()

    def _show(self) -> None:
        self._workbench.follow_viewing()
        self._note_turn()

    def _note_turn(self) -> None:
        self._session.guided_to = (
            None if self._workbench.player.travelling else self._session.experiment.moment
        )
        self.turned.emit()

    def _set(self, scene: Scene | None) -> None:
        if scene:
            self._workbench.player.pause()
            self._session.replace(self.tr("Set the scene"), files.restore_scene(scene))

    def _make(self, move: Move) -> None:
        self._set(move.scene)
        control = self._workbench.controls().get(move.control)
        if control is self._workbench.timeline and isinstance(move.value, float | int):
            self._workbench.timeline.drag_to_share(move.value)
        elif control is not None:
            handles.work(control, move.value)
