"""Which number the user has asked about."""

from typing import Any

from PySide6.QtCore import QObject

from nnsim.app.session import Session


class Inspection(QObject):
    """The trail of clicked numbers, each a term of the one before. A step or an edit ends it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.trail: list[Any] = []
        self._asked_of: object = None

    @property
    def subject(self) -> Any:
        """The number whose formula is on show, or None for the run's own step."""
        if self._asked_of is not self._session.experiment.timeline.state:
            self.trail = []
        return self.trail[-1] if self.trail else None

    def ask(self, subject: Any) -> None:
        self._lay_trail([] if subject is None else [subject])

    def follow(self, subject: Any) -> None:
        """Ask about a term of the formula on show."""
        self._lay_trail([subject] if self.subject is None else [*self.trail, subject])

    def back(self) -> None:
        self._lay_trail(self.trail[:-1])

    def _lay_trail(self, trail: list[Any]) -> None:
        self.trail, self._asked_of = trail, self._session.experiment.timeline.state
        self._session.selected.emit()
