"""The edits of Check my working, for every kind of experiment that has a table of working."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import QObject

from nnsim.app.notices import Notice
from nnsim.app.recorder import edit_action
from nnsim.app.session import Session
from nnsim.app.translation import say
from nnsim.engine.core.messages import Message
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.run import Moment, Run
from nnsim.engine.core.working import Working, filled

_REWOUND = Message(
    "Working",
    "Check my working is on, so that changed the exercise itself, and the run is back at its start.",
)


class WorkingEdits(QObject):
    """A base of the kind's own edits."""

    working: ClassVar[type[Working]]
    session: Session

    @property
    def checking(self) -> bool:
        """A lesson's own edits do what their author saw them do."""
        return self.session.checking and not self.session.checks_edits

    def amend(self, name: str, change: Callable[[Any], object], gesture: object = None) -> bool:
        """An edit from which the run goes on. During a check it corrects the exercise instead."""
        rewinds = self.checking and self.session.experiment.moment != Moment(0)

        def edit(run: Run) -> None:
            if rewinds:
                run.reset()
            change(run)

        if (done := self.session.edit(name, edit, gesture)) and rewinds:
            self.session.tell(Notice(say(_REWOUND)))
        return done

    @edit_action
    def fill_working(self, blanks: Sequence[Blank], texts: Sequence[str], gesture: object = None) -> None:
        def fill(run: Run) -> None:
            run.attempt = filled(run.attempt, dict(zip(blanks, texts, strict=True)))

        self.session.edit(self.tr("Change my working"), fill, gesture)

    @edit_action
    def adopt_conventions(self, names: Sequence[str]) -> None:
        self.session.edit(self.tr("Change convention"), lambda run: self.working.adopt(run, names))
