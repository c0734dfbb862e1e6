"""Opening a file that holds a list, such as of words or of places."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject

from nnsim.gui.workbench.workbench import Workbench
from nnsim.studies.lists import OtherData


class ListImporter(QObject):
    """`take` reads a file that has one of `suffixes`, and may raise a Refusal."""

    def __init__(self, workbench: Workbench, suffixes: Sequence[str], take: Callable[[Path], object]) -> None:
        super().__init__(workbench)
        self._workbench, self._suffixes, self._take = workbench, suffixes, take

    def ask(self, title: str) -> None:
        kinds, anything = self.tr("Text and tables"), self.tr("All files")
        name_filter = f"{kinds} (*{' *'.join(self._suffixes)});;{anything} (*)"
        for path in self._workbench.ask_to_import(title, name_filter)[:1]:
            with self._workbench.session.showing_refusal():
                self._take(path)

    def receive(self, content: QMimeData) -> bool:
        """A table of another kind is left for a network to learn from."""
        paths = [Path(url.toLocalFile()) for url in content.urls()]
        if len(paths) != 1 or paths[0].suffix.lower() not in self._suffixes:
            return False
        with self._workbench.session.showing_refusal():
            try:
                self._take(paths[0])
            except OtherData:
                return False
        return True
