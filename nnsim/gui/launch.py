"""Starts the window, or says what is missing where Qt would abort."""

import ctypes
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from nnsim.documents.document import Document
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message, Refusal

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_NO_DISPLAY = QT_TRANSLATE_NOOP(
    "Launch",
    "There is no display to open a window on. Start nnsim from a desktop session, or connect with `ssh -X`.",
)
_NO_LIBRARY = QT_TRANSLATE_NOOP(
    "Launch",
    "Qt lacks a system library ({cause}). Install the package that provides it; "
    "on Debian or Ubuntu, `scripts/run` in nnsim's source installs them all.",
)


def launch(document: Document | None, path: Path | None, theme_name: str | None) -> int:
    application = _application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    from nnsim.gui.shell.window import Window

    window = Window(theme_name)
    if document:
        window.open_document(document, path)
    window.show()
    return application.exec()


def _application() -> "QApplication":
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise Refusal(_NO_LIBRARY, cause=error) from error

    def explain_abort(severity: QtMsgType, _context: object, _text: str) -> None:
        if severity == QtMsgType.QtFatalMsg:
            print(f"nnsim: {_why_no_window()}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this handler returns.

    qInstallMessageHandler(explain_abort)
    application = QApplication(["nnsim"])
    qInstallMessageHandler(None)
    return application


def _why_no_window() -> Message:
    from PySide6.QtCore import QLibraryInfo

    if "DISPLAY" in os.environ:
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return _NO_LIBRARY.format(cause=error)
    return _NO_DISPLAY
