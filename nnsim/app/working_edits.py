"""The edits of Check my working, for every kind of experiment that has a table of working."""

from collections.abc import Sequence
from typing import ClassVar

from PySide6.QtCore import QObject

from nnsim.app.recorder import edit_action
from nnsim.app.session import Session
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.run import Run
from nnsim.engine.core.working import Working, filled


class WorkingEdits(QObject):
    """A base of the kind's own edits."""

    working: ClassVar[type[Working]]
    session: Session

    @edit_action
    def fill_working(self, blanks: Sequence[Blank], texts: Sequence[str], gesture: object = None) -> None:
        def fill(run: Run) -> None:
            run.attempt = filled(run.attempt, dict(zip(blanks, texts, strict=True)))

        self.session.edit(self.tr("Change my working"), fill, gesture)

    @edit_action
    def adopt_conventions(self, names: Sequence[str]) -> None:
        self.session.edit(self.tr("Change convention"), lambda run: self.working.adopt(run, names))
