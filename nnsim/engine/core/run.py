"""Moving through a run in which each state follows from the one before, and any edit starts it again."""

import copy
import math
from typing import ClassVar, Generic, Self

from nnsim.engine.core.curve import Curve
from nnsim.engine.core.experiment import Moment
from nnsim.engine.core.timeline import S, Timeline


class Run(Generic[S]):
    """A step is one update, or a sweep of several, which is the unit of the curves' x axis."""

    measures: ClassVar[tuple[str, ...]] = ("energy",)

    @property
    def updates_per_sweep(self) -> int:
        raise NotImplementedError

    def begin(self) -> S:
        raise NotImplementedError

    def update(self, state: S) -> S:
        raise NotImplementedError

    def has_ended(self, state: S) -> bool:
        raise NotImplementedError

    def measure(self, state: S) -> tuple[float, ...]:
        """A value for each of `measures`."""
        raise NotImplementedError

    @property
    def state(self) -> S:
        return self.timeline.state

    @property
    def moment(self) -> Moment:
        return Moment(self.state.position)

    @property
    def time(self) -> float:
        return self.state.position / self.updates_per_sweep

    @property
    def finished(self) -> bool:
        return self.has_ended(self.state)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.timeline = self.timeline.copy()
        twin.curves = {name: curve.copy() for name, curve in self.curves.items()}
        return twin

    def neighbour(self, size: str, forward: bool) -> Moment | None:
        here, stride = self.state.position, self._stride(size)
        if self.finished if forward else here == 0:
            return None
        return Moment((here // stride + 1 if forward else (here - 1) // stride) * stride)

    def moment_at(self, time: float) -> Moment:
        return Moment(max(0, round(time * self.updates_per_sweep)))

    def go(self, moment: Moment, deadline: float = math.inf) -> bool:
        return self.timeline.go(moment.position, self._advance, deadline)

    def fast_forward(self, size: str, steps: int, deadline: float = math.inf) -> None:
        self.timeline.run(self.state.position + steps * self._stride(size), self._advance, deadline)

    def reset(self) -> None:
        self.timeline: Timeline[S] = Timeline([self.begin()])
        self.curves = {name: Curve() for name in self.measures}
        self._record(self.state)

    def _stride(self, size: str) -> int:
        return self.updates_per_sweep if size == "sweep" else 1

    def _advance(self, state: S, count: int) -> S:
        for _ in range(count):
            if self.has_ended(state):
                break
            state = self.update(state)
            self._record(state)
        return state

    def _record(self, state: S) -> None:
        for name, value in zip(self.measures, self.measure(state), strict=True):
            self.curves[name].add(state.position / self.updates_per_sweep, value)
