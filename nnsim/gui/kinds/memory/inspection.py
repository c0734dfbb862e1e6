"""What the user is looking at. None of it is part of the document."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from nnsim.app.session import Session
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.explain import Subject

MemorySession = Session[MemoryExperiment]


class MemoryInspection(QObject):
    """`editing`, `traced` and `inspected` are places on the shelf."""

    changed = Signal()
    inspecting = Signal()
    pointed = Signal()  # only `neuron` has changed

    def __init__(self, session: MemorySession, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.editing: int | None = None
        self.traced: int | None = None
        self.inspected: int | None = None
        self.neuron: int | None = None
        self.asked: int | None = None  # the neuron that a quiz is asking about
        self.questions: list[Subject] = []
        self._seen = (session.experiment.shelf, session.experiment.state)

    @property
    def subject(self) -> Subject | None:
        return self.questions[-1] if self.questions else None

    def set(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self, name, value)
        self.changed.emit()

    def point_at(self, neuron: int) -> None:
        self.neuron = neuron
        self.pointed.emit()

    def inspect(self, index: int) -> None:
        self.set(inspected=index)
        self.inspecting.emit()

    def ask(self, subject: Subject) -> None:
        self.set(questions=[subject])

    def dig(self, subject: Subject) -> None:
        self.set(questions=[*self.questions, subject])

    def back(self) -> None:
        self.set(questions=self.questions[:-1])

    def catch_up(self) -> None:
        """Forget whatever an edit, an undo or a step has made stale."""
        (shelf, state), experiment = self._seen, self._session.experiment
        if len(shelf) != len(experiment.shelf):
            self.editing = self.traced = self.inspected = None
        if shelf.shape != experiment.shelf.shape:
            self.neuron = None
        if state is not experiment.state:
            self.questions, self.inspected = [], None
        self._seen = (experiment.shelf, experiment.state)
