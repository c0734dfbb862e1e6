"""Journeys keep simulated time. It ignores real time."""

import pytest
from PySide6.QtTest import QTest

from nnsim.app import player


def test_a_run_moves_only_when_the_test_waits(user):
    bench = user.open_lesson("spirals")
    bench.controller.perform("speed", player.FLAT_OUT)
    user.press("Space")
    before = user.experiment.moment
    QTest.qWait(50)
    assert user.experiment.moment == before
    user.qtbot.wait(50)
    assert user.experiment.moment > before


def test_an_animation_moves_only_when_the_test_waits(user):
    inspection = user.open_lesson("xor").inspection
    inspection.look_at(row=1, send=True)
    QTest.qWait(50)
    assert inspection.sending.currentValue() == 0
    user.qtbot.wait(inspection.sending.duration() // 2)
    assert inspection.sending.currentValue() == pytest.approx(0.5, abs=0.02)
    user.qtbot.wait(inspection.sending.duration())
    assert inspection.sending.state() == inspection.sending.State.Stopped
