"""What the user is looking at: which sample, which question, and how far an animation has got."""

from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from nnsim.engine.arrays import Floats
from nnsim.engine.feedforward.experiment import NetworkExperiment
from nnsim.engine.feedforward.explain.terms import Subject
from nnsim.engine.feedforward.script import Phase
from nnsim.engine.feedforward.showing import Showing, show_inputs, show_row, show_run
from nnsim.gui.shell.player import Player
from nnsim.gui.shell.session import Session
from nnsim.gui.shell.theme import theme

LAP_SECONDS = 3.0
UPDATE_SHARE = 0.25  # of a lap
SEND_MILLISECONDS = 1400


class Frame(NamedTuple):
    """One picture of an animation. With `old`, the weights are shown against those earlier values."""

    showing: Showing
    progress: float = 1.0
    old: Floats | None = None
    quizzed: Subject | None = None  # is pointed out, but not worked out


class Watch(QObject):
    """None of this is saved or undone, and any move in time clears it."""

    changed = Signal()
    animated = Signal()

    def __init__(self, session: Session[NetworkExperiment], player: Player) -> None:
        super().__init__(player)
        self._session, self._player = session, player
        self.row: int | None = None
        self.inputs: Floats | None = None
        self.trail: list[Subject] = []
        self.quizzed: Subject | None = None
        self._showing: Showing | None = None
        self._lap = -1
        self._lap_start = session.experiment.state.network
        self._played_from = 0.0
        self.sending = QVariantAnimation(self)
        self.sending.setDuration(SEND_MILLISECONDS)
        self.sending.setStartValue(0.0)
        self.sending.setEndValue(1.0)
        self.sending.valueChanged.connect(self.animated)
        self.sending.finished.connect(self.animated)
        session.changed.connect(self._forget)
        player.started.connect(self._follow_run)

    @property
    def subject(self) -> Subject | None:
        showing = self.showing  # Working it out drops questions that no longer apply.
        return self.trail[-1] if showing and self.trail else None

    @property
    def showing(self) -> Showing:
        if self._showing is None:
            showing = self._sample()
            self.trail = [subject for subject in self.trail if subject.exists(showing)]
            row = self.trail[-1].row if self.trail else None
            self._showing = showing if row is None else showing.of_row(row)
            if self._session.quizzing:
                self._showing, self.trail = replace(showing, concealed=True), []
        return self._showing

    def frame(self) -> Frame:
        showing, player = self.showing, self._player
        script = showing.script
        if self.sending.state() == QVariantAnimation.State.Running:
            last = script.end_of(Phase.FORWARD, showing.column)
            return self._part(showing.column * script.sample_length, last, self.sending.currentValue())
        if (
            player.hurrying
            and not (player.flat_out or theme().still)
            and showing.has_target
            and not self.trail
        ):
            return self._lap_frame()
        if showing.beat and player.progress < 1:
            position, beat = player.came_from
            carried_on = position == showing.update.state.position and beat < showing.beat
            first = max(
                beat if carried_on else 0, min(showing.column * script.sample_length, showing.beat - 1)
            )
            return self._part(first, showing.beat, player.progress)
        return Frame(showing, quizzed=self.quizzed if self.quizzed and self.quizzed.exists(showing) else None)

    def ask(self, subject: Subject | None) -> None:
        self.trail = [subject] if subject else []
        self._change()

    def follow(self, subject: Subject) -> None:
        """Ask about a term of the explanation on show, staying with its row."""
        if subject.row is None and self.trail:
            subject = Subject(subject.kind, subject.neuron, subject.source, self.trail[-1].row)
        if subject not in self.trail[-1:]:
            self.trail.append(subject)
            self._change()

    def back(self) -> None:
        del self.trail[-1:]
        self._change()

    def look_at(self, row: int | None = None, inputs: Floats | None = None, send: bool = False) -> None:
        """Show a row of the table or inputs of the user's own, or with neither go back to the run."""
        self.row, self.inputs = row, inputs
        self.trail = [subject for subject in self.trail if subject.row is None]
        self.sending.stop()
        self._change()
        if send and not theme().still:
            self.sending.start()

    def _sample(self) -> Showing:
        experiment = self._session.experiment
        samples = experiment.state.samples
        if self.inputs is not None and len(self.inputs) != samples.inputs.shape[1]:
            self.inputs = None
        if self.row is not None and self.row >= len(samples):
            self.row = None
        if self.inputs is not None:
            return show_inputs(experiment, self.inputs)
        if self._player.hurrying and len(samples.training):
            # The batch changes every frame, so one row is followed for a whole lap.
            lap = 0 if self._player.flat_out or self.trail else max(self._lap, 0)
            return show_row(
                experiment,
                samples.training[-1 - lap % len(samples.training)] if self.row is None else self.row,
            )
        showing = show_run(experiment, self._player.size)
        return showing if self.row is None else showing.of_row(self.row)

    def _part(self, first: int, last: int, progress: float) -> Frame:
        first, beat, progress = self.showing.script.part(first, last, progress)
        return Frame(self.showing.during(first, beat), progress)

    def _lap_frame(self) -> Frame:
        """A time-lapse: one sample goes forward and back, then the weights show how far they moved."""
        lap, share = divmod((monotonic() - self._played_from) / LAP_SECONDS, 1)
        network = self.showing.network
        if lap != self._lap or network.wiring is not self._lap_start.wiring:
            self._lap, self._lap_start, self._showing = int(lap), network, None
        if share > 1 - UPDATE_SHARE:
            return Frame(self.showing, old=self._lap_start.parameters)
        return self._part(0, self.showing.script.sample_length, share / (1 - UPDATE_SHARE))

    def _follow_run(self) -> None:
        self.row = self.inputs = self._showing = None
        self.trail = []
        self.sending.stop()
        self._played_from, self._lap = monotonic(), -1

    def _forget(self) -> None:
        self._showing = None

    def _change(self) -> None:
        self._forget()
        self.changed.emit()
