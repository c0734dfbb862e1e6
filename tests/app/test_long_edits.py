"""An edit that takes long shows progress, holds other input back, and can be cancelled."""

import threading

import pytest
from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from nnsim.engine.words.experiment import WordsExperiment

pytestmark = pytest.mark.parametrize("clock", [None])


class Meanwhile(QObject):
    """Acts once the bar shows. Until then `block` does not return, however quick the machine is."""

    def __init__(self, user, act):
        super().__init__()
        self._bar, self._act, self.released = user.bench.edit_bar, act, threading.Event()
        self._timer = self.startTimer(5)

    def block(self, *_):
        assert self.released.wait(60)

    def timerEvent(self, event):
        if self._bar.isVisible():
            self.killTimer(self._timer)
            self._act()


def type_slowly(user, meanwhile):
    def change(run):
        run.type_cue("slow")
        meanwhile.block()

    return user.bench.session.edit("Type", change)


def press_escape(user):
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_Escape)


def click_cancel(user):
    button = user.bench.edit_bar.job_bar.cancel_button
    place = button.mapTo(user.window, button.rect().center())
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)


@pytest.mark.parametrize("cancel", [press_escape, click_cancel])
def test_a_cancelled_edit_changes_nothing(user, cancel):
    session, typed = user.open_lesson("words").session, user.experiment.typed
    meanwhile = Meanwhile(user, lambda: cancel(user))
    assert not type_slowly(user, meanwhile)
    meanwhile.released.set()
    assert user.experiment.typed == typed and not session.undo_stack.canUndo()
    assert "Cancelled" in session.notice.text and user.bench.edit_bar.isHidden()


def test_keys_and_timers_wait_for_the_edit_and_none_is_lost(user, qtbot):
    bench, seen = user.open_lesson("words"), []
    editor, typed = bench.listing.editor, user.experiment.typed
    editor.setFocus()
    listed = editor.toPlainText()
    timer = QTimer(singleShot=True, timeout=lambda: seen.append(user.experiment.typed))

    def act():
        timer.start(0)
        for key in "qz":
            QTest.keyClick(user.window.windowHandle(), key)
        QTest.qWait(20)
        seen.extend([user.experiment.typed, editor.toPlainText()])
        meanwhile.released.set()

    meanwhile = Meanwhile(user, act)
    assert type_slowly(user, meanwhile)
    qtbot.waitUntil(lambda: "qz" in editor.toPlainText() and len(seen) == 3)
    assert seen == [typed, listed, "slow"]


def test_a_long_undo_can_be_cancelled_too(user, monkeypatch):
    user.open_lesson("words").controller.perform("cue", "mine")
    meanwhile = Meanwhile(user, lambda: press_escape(user))
    monkeypatch.setattr(WordsExperiment, "prepare_to_show", meanwhile.block)
    user.window.undo_action.trigger()
    assert user.experiment.typed == "mine"
    meanwhile.released.set()
    user.window.undo_action.trigger()
    assert user.experiment.typed != "mine"


def test_keys_that_follow_a_click_do_not_reach_the_widget_that_had_the_focus(user, qtbot):
    bench, window = user.open_lesson("words"), user.window.windowHandle()
    editor, listed = bench.listing.editor, bench.listing.editor.toPlainText()
    editor.setFocus()

    def act():
        QTest.mouseClick(window, Qt.MouseButton.LeftButton, pos=bench.field.mapTo(user.window, QPoint(9, 9)))
        QTest.keyClick(window, "q")
        meanwhile.released.set()

    meanwhile = Meanwhile(user, act)
    assert type_slowly(user, meanwhile)
    user.breathe()
    assert editor.toPlainText() == listed
