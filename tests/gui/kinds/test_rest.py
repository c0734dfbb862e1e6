"""A paused window does nothing at all, and a closed tab leaves nothing behind."""

import gc
import weakref

import pytest
from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from nnsim.documents import lessons
from nnsim.gui.shell import autosave


class Stirrings(QObject):
    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        if event.type() in (QEvent.Type.Paint, QEvent.Type.Timer, QEvent.Type.LayoutRequest):
            self.seen.append((type(watched).__name__, event.type().name))
        return False


def stirrings_in(user, milliseconds):
    stirrings = Stirrings()
    QApplication.instance().installEventFilter(stirrings)
    user.qtbot.wait(milliseconds)
    QTest.qWait(milliseconds)  # Qt's own timers keep real time.
    QApplication.instance().removeEventFilter(stirrings)
    return stirrings.seen


def running_in(window):
    timers = [each for each in window.findChildren(QTimer) if each.isActive()]
    moving = QAbstractAnimation.State.Running
    return timers + [each for each in window.findChildren(QAbstractAnimation) if each.state() == moving]


@pytest.mark.parametrize("name", lessons.catalogue())
def test_a_paused_lesson_rests_and_a_closed_one_is_gone(user, monkeypatch, name):
    monkeypatch.setattr(autosave, "DELAY_MILLISECONDS", 10)
    monkeypatch.setattr(autosave, "TIME_SHARE", 1)
    user.window.opener.open_lesson(name)
    user.press("PgDown", "Space")
    user.qtbot.wait(40)
    user.bench.player.pause()
    user.qtbot.waitUntil(lambda: not running_in(user.window))
    # What the pause itself set going may take a few turns of the event loop to die away.
    assert any(not stirrings_in(user, 100) for _ in range(5)) and not running_in(user.window)

    held = [
        weakref.ref(each) for each in (user.bench, user.bench.session, user.bench.session.document.experiment)
    ]
    with user.answering(*[QMessageBox.StandardButton.Discard] * user.bench.session.file.modified):
        user.press("Ctrl+W")
    user.breathe()
    gc.collect()
    assert [each() for each in held] == [None] * 3
