"""The actions of a bidirectional memory, and what it says about a recall."""

import re
from collections.abc import Callable
from functools import partial

from nnsim.app.actions import Action, Actions, SliderAction, TextAction
from nnsim.app.controller import Controller, StepSize
from nnsim.app.inspection import Inspection
from nnsim.app.lesson_player import LessonPlayer
from nnsim.app.notices import Notice, Offer
from nnsim.app.pen import Pen
from nnsim.app.recorder import Index, edit_action
from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.engine.bam import outcome
from nnsim.engine.bam.bam import LEFT, RIGHT
from nnsim.engine.bam.experiment import Pairs, PairsExperiment
from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.messages import Message
from nnsim.engine.core.pixels import SMALL, Pixels, Shape, shifted
from nnsim.engine.hopfield import text
from nnsim.engine.hopfield.patterns import parse_vector
from nnsim.gui.widgets.canvas.stamping import stamp


def pictured(typed: str, shape: Shape) -> Pixels | None:
    """Text is stamped on a canvas, unless that is so small that the text must be a vector such as 1010."""
    if not typed.strip():
        return None
    if (size := shape[0] * shape[1]) > SMALL:
        return stamp(typed.strip(), shape)
    signs = re.sub(r"(?<=[-+−])1|[\s,]", "", typed)
    return parse_vector(signs.ljust(size, text.WILD), shape, binary=True)


class PairsController(Controller[PairsExperiment]):
    step_sizes = {
        "pass": StepSize(Message("PairsWorkbench", "Pass")),
        "sweep": StepSize(Message("PairsWorkbench", "There and back")),
    }

    def __init__(self, session: Session[PairsExperiment], lesson_player: LessonPlayer) -> None:
        super().__init__(session, lesson_player)
        self.inspection, self.pen = Inspection(session), Pen(self)

    @property
    def settings(self) -> Pairs:
        return self.experiment.pairs

    def own_actions(self) -> Actions:
        experiment = self.experiment
        rules = {"decorrelated": self.tr("Decorrelated"), "kosko": self.tr("Kosko")}
        tip = self.tr(
            "Kosko adds up the pairs’ outer products, and fails on pairs that are alike. "
            "Decorrelated first takes out what they share."
        )
        return {
            **self.setting("rule", self.tr("Storage"), tip, rules),
            "add_pair": Action(
                self.tr("Add a pair"), partial(self.change, self.tr("Add a pair"), PairsExperiment.add_pair)
            ),
            "left": TextAction(self.tr("Text on the left"), partial(self._type, LEFT), self.typed(LEFT)),
            "right": TextAction(self.tr("Text on the right"), partial(self._type, RIGHT), self.typed(RIGHT)),
            "noise": SliderAction(
                self.tr("Noise"),
                self._set_noise,
                round(100 * experiment.cue.noise),
                50,
                tip=self.tr("Flip this share of the cue’s neurons"),
            ),
        }

    def typed(self, side: int) -> str:
        """That half of the pair that is open, or else the cue if it is on that side."""
        experiment = self.experiment
        if experiment.editing is not None:
            return experiment.pairs.sides[side].shelf.names[experiment.editing]
        return experiment.typed if side == experiment.source else ""

    def change(self, name: str, edit: Callable[[PairsExperiment], object], gesture: object = None) -> bool:
        self.player.pause()
        return self.session.edit(name, edit, gesture)

    @edit_action
    def open_pair(self, index: Index | None) -> None:
        name = self.tr("Finish editing") if index is None else self.tr("Edit a pair")
        self.change(name, lambda each: each.open_pair(index))

    @edit_action
    def remove_pair(self, index: Index | None) -> None:
        if index is not None:
            self.change(self.tr("Delete a pair"), lambda each: each.remove_pair(index))

    @edit_action
    def cue_with(self, side: Index, index: Index) -> None:
        self.change(self.tr("Use as cue"), lambda each: each.cue_with(side, index))

    @edit_action
    def paint(self, side: Index, area: Flags, value: int, gesture: object = None) -> None:
        self.change(self.tr("Draw"), lambda each: each.paint(side, area, value), gesture)

    @edit_action
    def shift(self, side: Index, down: int, right: int) -> None:
        picture = shifted(self.experiment.picture(side), down, right)
        self.change(self.tr("Shift the drawing"), lambda each: each.put(side, self.typed(side), picture))

    @edit_action
    def clear(self, side: Index) -> None:
        self.change(self.tr("Clear"), lambda each: each.put(side, ""))

    def notice(self) -> Notice:
        experiment, pairs = self.experiment, self.experiment.pairs
        if not len(pairs):
            adding = (Offer(self.tr("Add a pair"), partial(self.perform, "add_pair")),)
            return Notice(self.tr("Nothing is stored yet."), "info", adding)
        trouble, editing = outcome.trouble(pairs), experiment.editing is not None
        kosko = pairs.rule == "kosko"
        offers = (self.offer(self.tr("Use decorrelated"), "rule", "decorrelated"),) if kosko else ()
        if experiment.finished and experiment.cue.picture.any() and not editing:
            right = outcome.recalled(experiment) is not None
            return Notice(
                say(outcome.verdict(experiment)), "good" if right else "warning", () if right else offers
            )
        if trouble:
            return Notice(say(trouble), "warning", offers)
        if editing:
            return Notice(self.tr("Draw or type on both sides, or drop a picture. Then press Done."), "hint")
        return Notice(
            self.tr("Type or draw a cue on either side, or click a half of a pair. Then play."), "hint"
        )

    def _type(self, side: int, typed: str, gesture: object) -> None:
        def put(experiment: PairsExperiment) -> None:
            half = experiment.pairs.sides[side]
            experiment.put(side, typed, None if half.textual else pictured(typed, half.shelf.shape))

        self.change(self.tr("Type"), put, gesture)

    def _set_noise(self, percent: int, gesture: object) -> None:
        self.change(self.tr("Noise"), lambda each: each.set_noise(percent / 100), gesture)
