"""Walks a lesson's guide: turning to a step, performing its actions, and reversing them."""

import copy
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from nnsim.documents import files
from nnsim.documents.document import GuideStep, Move, Scene
from nnsim.gui.shell import handles

if TYPE_CHECKING:
    from nnsim.gui.shell.workbench import Workbench


class Conductor(QObject):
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
        self._session.bookmarks.append((document.experiment.copy(), copy.copy(document.viewing)))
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
            experiment, viewing = session.bookmarks.pop()
            for field in viewing.__struct_fields__:
                setattr(session.document.viewing, field, getattr(viewing, field))
            session.replace(self.tr("Go back in the guide"), experiment)
            self._show()

    def _arrive(self, index: int) -> None:
        viewing = self._session.document.viewing
        viewing.guide_step, viewing.guide_actions = index, 0
        step = self.step
        assert step is not None
        self._set(step.scene)
        for field in ("view", "enlarged", "step_size", "speed"):
            if getattr(step, field) is not None:
                setattr(viewing, field, getattr(step, field))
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
