"""The process in which runs are computed. A thread would starve the window of the GIL.

The window's own run is the only one that counts. The worker goes on from a copy of it, and answers each
request with its newest state, which the window takes up unless its run has changed meanwhile. So pausing,
editing and saving never wait for the worker, and nothing is lost with it.

The worker imports this module, so it must not import Qt.
"""

import contextlib
import os
import signal
import threading
from collections.abc import Callable
from queue import SimpleQueue
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

from nnsim.app.pickling import dumps, loads
from nnsim.engine.core.curve import Curve
from nnsim.engine.core.run import Run

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

ANSWER_SECONDS = 0.01  # of work before an answer, which is then in time for the next frame
AHEAD_SECONDS = 0.004  # of work between looks for the next request
MOST_FAILURES = 3
STOP = b""  # the one request that has no answer


class Seek(NamedTuple):
    """Compute as far as a position."""

    position: int

    def perform(self, run: Run[Any], deadline: float) -> bool:
        """Returns whether there is nothing left to do."""
        return run.timeline.run(self.position, run.advance, deadline)


class Play(NamedTuple):
    """Make some steps of one size or, with None, as many as there is time for."""

    size: str
    steps: int | None

    def perform(self, run: Run[Any], deadline: float) -> bool:
        """Returns whether the run has ended."""
        before = run.state.position
        run.compute_steps(self.size, 10**9 if self.steps is None else self.steps, deadline)
        return run.state.position == before


Task = Seek | Play


class Progress(NamedTuple):
    """An answer. `curves` has only the points since the last, and `seconds` is how long a slice took."""

    state: Any
    curves: dict[str, Curve]
    complete: bool
    seconds: float


class WorkerDied(Exception):
    """The next request starts another."""


class Worker:
    """The window's end. It has at most one request under way, and starts the process with the first."""

    def __init__(self) -> None:
        self.busy = False
        self._failures = 0
        self._process: WorkerProcess | None = None
        # The constants that the process has, and those that it will have once it answers, by their `id`.
        self._received: WeakValueDictionary[int, object] = WeakValueDictionary()
        self._sent: WeakValueDictionary[int, object] = WeakValueDictionary()
        self._following: tuple[Run[Any], object] | None = None  # the run, and the state it is expected at

    @property
    def available(self) -> bool:
        """Where processes keep dying or cannot start, the window does the work itself."""
        return self._failures < MOST_FAILURES

    def is_ready_for(self, run: Run[Any]) -> bool:
        """Whether the process has started and has the constants of `run`, so that it will answer soon."""
        return all(id(each) in self._received for each in run.constants())

    def submit(self, run: Run[Any], task: Task) -> None:
        twin, new = None, {}
        if not self._follows(run):
            twin = run.without_past()
            self._sent = WeakValueDictionary({id(each): each for each in twin.constants()})
            new = {key: each for key, each in self._sent.items() if key not in self._received}
        self._process = self._process or WorkerProcess()
        self._process.send(dumps((list(self._sent), new, twin, task), self._received))
        self.busy, self._following = True, (run, run.state)

    def collect(self, run: Run[Any]) -> Progress | None:
        """Move `run` on to the answer, if one has come and `run` has not changed since the request."""
        if not (self.busy and self._process):
            return None
        try:
            answer = self._process.receive()
        except WorkerDied:
            self.busy, self._process, self._following = False, None, None
            self._received = WeakValueDictionary()
            self._failures += 1
            raise
        if answer is None:
            return None
        self.busy, self._received = False, self._sent
        if not self._follows(run):
            self._following = None
            return None
        progress: Progress = loads(answer, self._sent)
        if progress.state.position > run.state.position:
            run.timeline.move_on(progress.state)
        for name, curve in progress.curves.items():
            run.curves[name].extend(*curve.points())
        self._following = run, run.state
        return progress

    def stop(self) -> None:
        """Whatever the process has computed since the last answer is dropped."""
        self._following = None
        if self._process:
            self._process.send(STOP)

    def _follows(self, run: Run[Any]) -> bool:
        return self._following is not None and self._following[0] is run and self._following[1] is run.state


class WorkerProcess:
    """The process and its pipe. A thread does the waiting, so that neither method blocks."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes | WorkerDied] = SimpleQueue()
        threading.Thread(target=self._relay, daemon=True).start()

    def send(self, request: bytes) -> None:
        self._requests.put(request)

    def receive(self) -> bytes | None:
        answer = None if self._answers.empty() else self._answers.get()
        if isinstance(answer, WorkerDied):
            raise answer
        return answer

    def _relay(self) -> None:
        import multiprocessing  # Here, so that launch does not wait for it.

        context = multiprocessing.get_context("spawn")  # Qt does not survive a fork.
        with contextlib.suppress(EOFError, OSError):
            ours, theirs = context.Pipe()
            with ours:
                with theirs:
                    context.Process(target=_serve, args=(theirs,), name="nnsim worker", daemon=True).start()
                while True:
                    ours.send_bytes(request := self._requests.get())
                    if request != STOP:
                        self._answers.put(ours.recv_bytes())
        self._answers.put(WorkerDied())


class Server:
    """The process's end."""

    _run: Run[Any]
    _task: Task

    def __init__(self) -> None:
        self._constants: dict[int, object] = {}  # by their `id` in the window's process
        self._goes_on = self._is_ahead = self._complete = False
        self._seconds = 0.0

    def answer(self, request: bytes) -> bytes | None:
        if request == STOP:
            self._goes_on = False
            return None
        keys, new, run, self._task = loads(request, self._constants)
        if run is not None:
            self._constants = {key: new[key] if key in new else self._constants[key] for key in keys}
            self._run, self._is_ahead = run, False
        if not self._is_ahead:
            self._work(ANSWER_SECONDS)
        progress = Progress(self._run.state, self._run.curves, self._complete, self._seconds)
        self._run.curves, self._is_ahead = {name: Curve() for name in progress.curves}, False
        self._run.timeline.checkpoints.clear()  # The window makes its own, of the answers.
        self._goes_on = isinstance(self._task, Seek) or self._task.steps is None
        return dumps(progress, self._constants)

    def work_ahead(self, interrupted: Callable[[], bool]) -> None:
        """Go on while the window draws, if the task has no number of steps to keep to."""
        while self._goes_on and not self._complete and not interrupted():
            self._work(AHEAD_SECONDS)
            self._is_ahead = True

    def _work(self, seconds: float) -> None:
        began = perf_counter()
        self._complete = self._task.perform(self._run, began + seconds)
        self._seconds = perf_counter() - began


def _serve(connection: "Connection") -> None:
    # Ctrl+C in a terminal reaches both processes, and is the window's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    server = Server()
    with contextlib.suppress(EOFError, OSError):
        while True:
            if answer := server.answer(connection.recv_bytes()):
                connection.send_bytes(answer)
            server.work_ahead(connection.poll)


def _end_with_parent() -> None:
    """Even if that is killed in the middle of a long update."""
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
