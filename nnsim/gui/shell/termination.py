"""Lets the window keep a safety copy when the system, or Ctrl+C in a terminal, ends the program."""

import signal
import socket
from collections.abc import Callable

from PySide6.QtCore import QObject, QSocketNotifier


class TerminationHandler(QObject):
    """Calls `prepare` from the event loop, and then ends the program as the signal would have.

    A Python handler would not do: it waits while Qt is idle, and may run in the middle of an edit.
    """

    def __init__(self, parent: QObject, prepare: Callable[[], object]) -> None:
        super().__init__(parent)
        self._prepare = prepare
        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        signal.set_wakeup_fd(self._writer.fileno())
        QSocketNotifier(self._reader.fileno(), QSocketNotifier.Type.Read, self).activated.connect(self._end)
        numbers = [signal.SIGINT, signal.SIGTERM]
        # Windows has no hang-up, and `nohup` asks for it to be ignored.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            numbers.append(signal.SIGHUP)
        for number in numbers:
            signal.signal(number, _on_signal)

    def _end(self) -> None:
        (number,) = self._reader.recv(1)
        try:
            self._prepare()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)


def _on_signal(number: int, _frame: object) -> None:
    """A second Ctrl+C ends a program that is too busy to answer the first."""
    if number == signal.SIGINT:
        signal.signal(number, signal.SIG_DFL)
