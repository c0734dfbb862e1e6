"""Simulated time, so that a journey goes the same way on any machine under any load.

nnsim's timers and animations move only when a test acts or waits. Work takes a fixed time for each update
of a run and each look at the clock, so a slice always gets as far. While a dialog is open, time stands still.
The worker runs inside the test's process, and gets as much time as passes in the window.
"""

import importlib
import pkgutil
import sys
import threading
import time
import weakref
from concurrent import futures
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, QTimer, QTimerEvent, QVariantAnimation
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

import nnsim.gui
from nnsim.app import player, worker
from nnsim.engine.core import work
from nnsim.engine.core.timeline import Timeline

READING_SECONDS = 0.0002
UPDATE_SECONDS = 0.00005
JOB_STEP_SECONDS = 0.002
FRAME_SECONDS = 1 / 60


class Clock(threading.local):
    """Each thread has its own time, so that one in the background cannot move the window's."""

    def __init__(self):
        self.now = 0.0
        self._timers = weakref.WeakKeyDictionary()  # when each is due
        self._animations = weakref.WeakKeyDictionary()  # when each began

    def install(self, monkeypatch):
        """Timers and animations made before this keep real time."""
        Timer.clock = Animation.clock = self
        module = SimpleNamespace(**vars(time) | {"perf_counter": self.read, "monotonic": self.read})
        simulated = {
            time: module,
            time.perf_counter: self.read,
            time.monotonic: self.read,
            QTimer: Timer,
            QVariantAnimation: Animation,
        }
        for owner, name, real in _uses(*simulated):
            monkeypatch.setattr(owner, name, simulated[real])
        # A job's loop looks at the clock once for each step of its work.
        monkeypatch.setattr("nnsim.app.jobs.perf_counter", lambda: self.read(JOB_STEP_SECONDS))
        monkeypatch.setattr(Timeline, "run", self._charging(Timeline.run))
        monkeypatch.setattr(work, "wait", _done_at_the_second_look())
        monkeypatch.setattr(worker, "WorkerProcess", lambda: SimulatedProcess(self))
        monkeypatch.setattr(player, "_worker", worker.Worker())
        # Letters typed in a list make one search, however far apart in real time.
        QApplication.setKeyboardInputInterval(10**9)

    def read(self, cost=READING_SECONDS):
        self.now += cost
        return self.now

    def turn(self, seconds):
        """One turn of the event loop, `seconds` from now. Each timer that is due fires once."""
        self.now += seconds
        for timer in sorted(self._running(), key=self._timers.get):
            # One that fired earlier may have stopped, restarted or deleted it.
            if isValid(timer) and timer.isActive() and self._timers[timer] <= self.now:
                self.schedule(timer)
                timer.fire()
        for animation in self._playing():
            animation.setCurrentTime(round(1000 * (self.now - self._animations[animation])))
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, milliseconds):
        end = self.now + milliseconds / 1000
        while True:
            due = min([end, self.now + FRAME_SECONDS, *map(self._timers.get, self._running())])
            self.now = max(self.now, due)
            self.turn(0)
            if self.now >= end:
                break
        time.sleep(0.001)  # What is awaited may be the work of another thread or process.

    def schedule(self, timer):
        self._timers[timer] = self.now + timer.interval() / 1000

    def begin(self, animation):
        self._animations[animation] = self.now

    def _running(self):
        return [each for each in self._timers if isValid(each) and each.isActive()]

    def _playing(self):
        running = QAbstractAnimation.State.Running
        return [each for each in self._animations if isValid(each) and each.state() == running]

    def _charging(self, run):
        def charged_run(timeline, position, advance, *arguments, **keywords):
            def charged_advance(state, count):
                later = advance(state, count)
                self.now += UPDATE_SECONDS * (later.position - state.position)
                return later

            return run(timeline, position, charged_advance, *arguments, **keywords)

        return charged_run


class SimulatedProcess:
    """In place of a WorkerProcess. The same bytes pass, and an answer takes as long as its work does."""

    def __init__(self, clock):
        self._clock, self._server = clock, worker.Server()
        self._now = clock.now  # in the worker
        self._answer = None

    def send(self, request):
        clock, asked = self._clock, self._clock.now
        clock.now = self._now
        self._server.work_ahead(lambda: clock.now >= asked)
        clock.now = max(clock.now, asked)
        self._answer = self._server.answer(request) or self._answer
        self._now, clock.now = clock.now, asked

    def receive(self):
        if self._clock.now < self._now:
            return None
        answer, self._answer = self._answer, None
        return answer


class Timer(QTimer):
    """Ignores Qt's own timer events, and gets one from the clock instead."""

    clock = None
    _due = False

    def start(self, *milliseconds):
        super().start(*milliseconds)
        self.clock.schedule(self)

    def setInterval(self, milliseconds):
        super().setInterval(milliseconds)
        self.clock.schedule(self)

    def fire(self):
        self._due = True
        QApplication.sendEvent(self, QTimerEvent(self.timerId()))

    def timerEvent(self, event):
        if self._due:
            self._due = False
            super().timerEvent(event)


class Animation(QVariantAnimation):
    """Paused as far as Qt knows, so that only the clock moves it."""

    clock = None

    def start(self):
        super().start()
        if super().state() == self.State.Running:
            self.pause()
            self.clock.begin(self)

    def state(self):
        return self.State.Stopped if super().state() == self.State.Stopped else self.State.Running


class _TimerFilter(QObject):
    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.Timer or isinstance(watched, Timer):
            return False
        return QApplication.activeModalWidget() is None  # A timer answers dialogs.


@contextmanager
def qt_timers_held():
    """For drags. Qt's widgets time a held button, to repeat, to scroll, or to tell a click from a drag."""
    timer_filter = _TimerFilter()
    QApplication.instance().installEventFilter(timer_filter)
    try:
        yield
    finally:
        QApplication.instance().removeEventFilter(timer_filter)


@cache
def _uses(*clocks):
    """Each module, name and value where nnsim has imported one of `clocks`."""
    # tests.wording gives the engine deadlines, so it must read the engine's clock.
    importlib.import_module("tests.wording")
    for module in pkgutil.walk_packages(nnsim.gui.__path__, "nnsim.gui."):
        importlib.import_module(module.name)
    return [
        (module, name, value)
        for title, module in list(sys.modules.items())
        if title.startswith(("nnsim.", "tests.wording"))
        for name, value in vars(module).items()
        if any(value is each for each in clocks)
    ]


def _done_at_the_second_look():
    """For `on_thread`, which would otherwise yield as often as its thread is slow."""
    seen = weakref.WeakSet()

    def wait(pending, timeout):
        if seen.issuperset(pending):
            return futures.wait(pending)
        seen.update(pending)
        return SimpleNamespace(done=set())

    return wait
