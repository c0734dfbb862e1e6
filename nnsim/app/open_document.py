"""What a tab of the window holds, with no widgets."""

from typing import Any

from nnsim.app.controller import Controller
from nnsim.app.document_file import DocumentFile
from nnsim.app.kinds import KINDS
from nnsim.app.lesson_player import LessonPlayer
from nnsim.app.session import Session


class OpenDocument:
    """A document's file, its lesson, and a controller for each experiment that has been in front."""

    def __init__(self, file: DocumentFile) -> None:
        self.file = file
        self.controllers: dict[str, Controller[Any]] = {}
        self.lesson_player = LessonPlayer(file, lambda: self.controller)

    @property
    def controller(self) -> Controller[Any]:
        """That of the experiment in front."""
        document = self.file.document
        if (key := document.viewing.experiment) not in self.controllers:
            kind = KINDS[document.experiment.kind]
            self.controllers[key] = kind.controller(Session(self.file, key), self.lesson_player)
        return self.controllers[key]
