"""After an exception that nobody expected, the run pauses, the work stays, and there is a report."""

import platform
import sys
import traceback
from pathlib import Path
from types import TracebackType

import numpy as np
import PySide6
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from nnsim import __version__
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.layouts import STRETCH, column, heading, label, row
from nnsim.gui.widgets.overrides import shield_overrides
from nnsim.gui.widgets.theme import px


def report(error: BaseException) -> str:
    """Without the name of the user's home folder."""
    parts = {
        "nnsim": __version__,
        "Python": platform.python_version(),
        "PySide6": PySide6.__version__,
        "numpy": np.__version__,
        platform.system(): platform.release(),
    }
    versions = ", ".join(f"{name} {version}" for name, version in parts.items())
    return f"{versions}\n\n{''.join(traceback.format_exception(error))}".replace(str(Path.home()), "~")


class ReportWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("nnsim")
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName(self.tr("Report"))
        self.copy_button = text_button(
            self.tr("Copy the report"), lambda: QApplication.clipboard().setText(self.report.toPlainText())
        )
        advice = label(
            self.tr(
                "The run is paused, and your work is still open. Save it, and please send us this report."
            ),
            wrap=True,
        )
        buttons = row(STRETCH, self.copy_button, text_button(self.tr("Close"), self.close))
        self.setLayout(
            column(
                heading(self.tr("Something went wrong inside nnsim")),
                advice,
                self.report,
                buttons,
                margins=(14, 12, 14, 12),
            )
        )
        self.resize(px(620), px(360))


class CrashReporter(QObject):
    interrupted = Signal()  # by any fault
    reported = Signal()  # a fault that has not been seen before
    _struck = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._responding = False
        self._reported: set[str] = set()
        self.shown: ReportWindow | None = None
        # A fault may strike in the middle of painting, when no widget may be touched.
        self._struck.connect(self._respond, Qt.ConnectionType.QueuedConnection)
        shield_overrides()

    def install(self) -> None:
        sys.excepthook = self._handle

    def _handle(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not self._responding:
            self._struck.emit(report(error))

    def _respond(self, text: str) -> None:
        """A fault in painting comes back with every repaint, so each fault is shown only once."""
        self._responding = True  # The same fault may strike again in any of this.
        self.interrupted.emit()
        self._responding = False
        if text not in self._reported:
            self._reported.add(text)
            print(text, file=sys.stderr)
            self.reported.emit()
            self.shown = self.shown or ReportWindow(self._window)
            self.shown.report.setPlainText(text)
            self.shown.show()
