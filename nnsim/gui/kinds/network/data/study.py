"""Results that take a while, kept for as long as what they were worked out from stays the same."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic

from nnsim.app.jobs import Job
from nnsim.app.session import Session
from nnsim.engine.core.work import T, Work
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.state import State
from nnsim.gui.workbench.workbench import Workbench

MOST_KEPT = 4  # so that undo brings a result back


class BackgroundStudy(Generic[T]):
    """`basis` says what the result of `work` depends on."""

    def __init__(
        self,
        workbench: Workbench[NetworkExperiment],
        work: Callable[[State], Work[T]],
        basis: Callable[[State], Hashable],
    ) -> None:
        self._session: Session[NetworkExperiment] = workbench.session
        self._work, self._basis = work, basis
        self._refresh = partial(workbench.refresh, at_once=True)
        self._results: dict[Hashable, T] = {}
        self._tried: Hashable = None
        self.job = Job(workbench)
        self.job.refused.connect(self._session.refused)

    @property
    def _key(self) -> Hashable:
        state = self._session.experiment.state
        return self._basis(state) if state.samples.imported else None

    @property
    def result(self) -> T | None:
        return self._results.get(self._key)

    def start(self) -> None:
        if self.result is None and self._key is not None:
            self._tried = self._key
            self.job.start(self._work(self._session.experiment.state), partial(self._keep, self._key))

    def start_once(self) -> None:
        """Unasked, so not again after it was cancelled."""
        if self._tried != self._key:
            self.start()

    def drop_if_stale(self) -> None:
        if self._tried != self._key:
            self._tried = None
            self.job.cancel()

    def _keep(self, key: Hashable, result: T) -> None:
        self._results = dict([*self._results.items(), (key, result)][-MOST_KEPT:])
        self._refresh()
