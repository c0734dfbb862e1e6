"""Moves an experiment through time: animated steps when slow, slices of work when fast."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from nnsim.app.session import Session
from nnsim.engine.core.experiment import Experiment, Moment

FRAME_MILLISECONDS = 15  # a little ahead of the display, so that a late frame leaves no hole
SLICE_SECONDS = 0.008
TOO_SLOW_SECONDS = 0.08
FASTEST_ANIMATED = 6.0  # steps a second
MANUAL_PACE = 1.5  # a step made by hand is animated at least this slowly
FLAT_OUT = 100

# A task takes an experiment and a deadline, and says whether it is complete.
Task = Callable[[Experiment, float], object]

_worker = ThreadPoolExecutor(max_workers=1)


class Player(QObject):
    animated = Signal()  # only `progress` has changed
    started = Signal()

    def __init__(self, session: Session, lengths: Mapping[str, float], still: bool = False) -> None:
        """`lengths` says, for each step size, how long its animation takes relative to the others.

        With `still`, steps take their time but nothing is animated.
        """
        super().__init__()
        self._session = session
        self._lengths, self._still = lengths, still
        self.playing = False
        self.came_from = session.experiment.moment
        self._elapsed = 1.0  # the share of this step's time
        self._rushing = False
        self._goal: Moment | None = None
        self._owed = 0.0
        self._last_tick = 0.0
        self._slow = False
        self.seconds_worked = 0.0
        self.next_frame = 0.0  # flat out, a slice lasts until this `perf_counter` time
        self._job: Future[tuple[Experiment, object, float]] | None = None
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.edited.connect(self._abandon)
        session.swapped.connect(self.pause)

    @property
    def progress(self) -> float:
        """Of the animation from `came_from` to the present moment."""
        return 1.0 if self._still else self._elapsed

    @progress.setter
    def progress(self, share: float) -> None:
        self._elapsed = share

    @property
    def size(self) -> str:
        chosen = self._session.document.viewing.step_size
        return chosen if chosen in self._lengths else next(iter(self._lengths))

    @property
    def pace(self) -> float:
        """Steps a second: from 0.4 to 10,000, evenly in the logarithm."""
        return 0.4 * 10 ** (4.4 * self._session.document.viewing.speed / FLAT_OUT)

    @property
    def fast_forwarding(self) -> bool:
        """Playing too fast to animate each step."""
        return self.flat_out or (self.playing and self.pace > FASTEST_ANIMATED)

    @property
    def flat_out(self) -> bool:
        return self.playing and (self._rushing or self._session.document.viewing.speed == FLAT_OUT)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    @property
    def travelling(self) -> bool:
        """Whether the present moment will change, rather than only its animation."""
        return self.playing or self._goal is not None

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        """A finished run plays again from its start."""
        self._abandon()
        self.playing, self._rushing = True, False
        self._owed = 1.0
        if self._session.experiment.finished:
            self._goal = Moment(0)
        self._wake()

    def rush(self) -> None:
        """Play the rest of this run flat out, whatever the speed."""
        self._rushing, self.progress = True, 1.0

    def pause(self) -> None:
        was_busy = self.busy
        self._abandon()
        self.playing = False
        self._timer.stop()
        if was_busy:
            self._session.changed.emit()

    def step(self, forward: bool = True) -> None:
        self.pause()
        self._begin_step(forward)
        self._wake()

    def seek(self, moment: Moment, animated: bool = False) -> None:
        self.pause()
        self.came_from, self._goal = self._session.experiment.moment, moment
        self.progress = 0.0 if animated else 1.0
        self._wake()

    def _abandon(self) -> None:
        self._goal = self._job = None
        self.progress = 1.0

    def _wake(self) -> None:
        self.started.emit()
        self._last_tick = perf_counter()
        self._timer.start()
        self._tick()

    def _begin_step(self, forward: bool) -> None:
        self.came_from = self._session.experiment.moment
        self._goal = self._session.experiment.neighbour(self.size, forward)
        if self._goal is None:
            self.playing = False
        elif forward:
            self.progress = 0.0

    def _tick(self) -> None:
        now = perf_counter()
        elapsed, self._last_tick = min(now - self._last_tick, 0.1), now
        # Flat out, work fills all the time that drawing leaves.
        if self._timer.interval() != (
            interval := 0 if self.flat_out and not self._slow else FRAME_MILLISECONDS
        ):
            self._timer.setInterval(interval)
        if self._goal is None and self._elapsed < 1:
            pace = self.pace if self.playing else min(self.pace, MANUAL_PACE)
            self.progress = min(1.0, self._elapsed + elapsed * pace / self._lengths[self.size])
            self.animated.emit()
            return
        if self._goal is None and self.playing:
            if self._session.experiment.finished:
                self.playing = False
            elif self.fast_forwarding:
                self._fast_forward(elapsed)
            else:
                self._begin_step(forward=True)
        if self._goal is not None:
            self._pursue(self._goal)
        if not (self.travelling or self._elapsed < 1):
            self._timer.stop()
        if self._session.modified or self._session.path:
            self._session.touched.emit(self._session)
        self._session.changed.emit()

    def _pursue(self, goal: Moment) -> None:
        if self._do(lambda each, until: each.go(goal, until)):
            self._goal = None

    def _fast_forward(self, elapsed: float) -> None:
        self._owed += elapsed * self.pace
        size, steps = self.size, 10**9 if self.flat_out else int(self._owed)
        self._owed %= 1
        if steps:
            self._do(lambda each, until: each.fast_forward(size, steps, until))

    def _do(self, work: Task) -> object:
        """One slice of `work`. Once a slice overruns, the next go to a thread, on a copy.

        Quick work stays on this thread, where it cannot starve the window of the GIL.
        """
        if self._job is None and not self._slow:
            allowed = min(self.next_frame - perf_counter(), SLICE_SECONDS) if self.flat_out else SLICE_SECONDS
            _, result, seconds = _timed(work, self._session.experiment, allowed)
        else:
            if self._job is None:
                self._job = _worker.submit(_timed, work, self._session.experiment.copy(), SLICE_SECONDS)
            if not self._job.done():
                return False
            job, self._job = self._job, None
            self._session.document.experiment, result, seconds = job.result()
        self.seconds_worked += seconds
        self._slow = seconds > TOO_SLOW_SECONDS
        return result


def _timed(work: Task, experiment: Experiment, seconds: float) -> tuple[Experiment, object, float]:
    began = perf_counter()
    return experiment, work(experiment, began + seconds), perf_counter() - began
