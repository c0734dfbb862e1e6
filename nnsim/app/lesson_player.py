"""Walks a lesson's guide: turning to a step, performing its actions, and reversing them."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from nnsim.app.notices import Notice, Offer
from nnsim.app.player import Player
from nnsim.app.session import Session
from nnsim.documents import files, guides
from nnsim.documents.document import GuideStep, Scene, Value
from nnsim.documents.guides import Bookmark
from nnsim.engine.core.run import Moment


class LessonPlayer(QObject):
    """As with a slide's builds, each press of a clicker does one action, and then one moves on."""

    turned = Signal()

    def __init__(self, session: Session, player: Player, replay: Callable[[str, Value], None]) -> None:
        """`replay` performs an action by name."""
        super().__init__(session)
        self._session, self._player, self._replay = session, player, replay
        self._bookmarks: list[Bookmark] = []  # how things stood before each press of the clicker
        self._begun = guides.has_begun(session.document)
        self._guided_to: Moment | None = session.experiment.moment  # where it left the run, until an edit
        session.edited.connect(self._lose_track)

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
            self._bookmarks.clear()
            self._arrive(self.index + steps)

    def press_on(self) -> None:
        """With no guide a clicker steps the run."""
        player, step, document = self._player, self.step, self._session.document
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
        if self._guided_to and any(move.control == "step" for move in counted):
            document.experiment.go(self._guided_to)
            self._session.moved.emit()
        self._note_start()
        self._bookmarks.append(Bookmark.of(document))
        if done < len(step.actions):
            document.viewing.guide_actions += 1
            for move in step.actions[done]:
                self._set(move.scene)
                self._replay(move.control, move.value)
            self._note_turn()
        else:
            self._arrive(self.index + 1)

    def press_back(self) -> None:
        self._player.pause()
        if self.step is None:
            self._player.step(forward=False)
        elif not self._bookmarks:
            self.turn(-1)
        else:
            self._return_to(self._bookmarks.pop(), self.tr("Go back in the guide"))

    def offer_to_resume(self) -> None:
        if place := self._session.saved_place:
            step = min(place.viewing.guide_step + 1, len(self._session.document.about.guide))
            text = self.tr("This lesson was saved at step {step}.").format(step=step)
            offer = Offer(self.tr("Continue from there"), self.resume)
            self._session.tell(Notice(text, offers=(offer,)))

    def resume(self) -> None:
        """Go to where the lesson was saved. That is what its file holds, so it is no unsaved work."""
        session = self._session
        assert session.saved_place is not None
        self._player.pause()
        had_edits, (experiment, viewing) = session.has_edits, session.saved_place
        self._note_start()
        self._bookmarks[:] = [Bookmark.of(session.document)]
        self._return_to(Bookmark(experiment.copy(), viewing), self.tr("Continue the lesson"))
        if not had_edits:
            session.mark_saved()

    def rewrite(self, name: str, guide: list[GuideStep], index: int, gesture: object = None) -> None:
        """Replace the guide, as the undo step `name`, and stand at its step `index`."""
        document = self._session.document
        document.viewing.guide_step, document.viewing.guide_actions = index, 0
        self._bookmarks.clear()
        self._begun |= index > 0
        self._session.edit_about(name, replace(document.about, guide=guide), gesture)

    def _lose_track(self) -> None:
        self._guided_to = None

    def _return_to(self, bookmark: Bookmark, name: str) -> None:
        for field in bookmark.viewing.__struct_fields__:
            setattr(self._session.document.viewing, field, getattr(bookmark.viewing, field))
        self._session.replace(name, bookmark.experiment)
        self._show()

    def _note_start(self) -> None:
        if not self._begun:
            self._session.lesson_start, self._begun = Bookmark.of(self._session.document), True

    def _arrive(self, index: int) -> None:
        """Turning back from a step that set a scene returns to the scene before it."""
        document, left = self._session.document, self.step
        guide, leaves_scene = document.about.guide, index < self.index and left and left.scene
        self._set(guides.scene_at(guide, index) if leaves_scene else guide[index].scene)
        guides.turn_to(document.viewing, guide, index)
        self._show()

    def _show(self) -> None:
        self._session.rearranged.emit()
        self._note_turn()

    def _note_turn(self) -> None:
        self._guided_to = None if self._player.travelling else self._session.experiment.moment
        self.turned.emit()

    def _set(self, scene: Scene | None) -> None:
        if scene:
            self._player.pause()
            self._session.replace(self.tr("Set the scene"), files.restore_scene(scene))
