"""What the window needs from any kind of experiment in order to play, step and undo it."""

from typing import Any, ClassVar, NamedTuple, Protocol, Self

from nnsim.engine.core.timeline import Timeline


class Moment(NamedTuple):
    """A place in a run: `position` updates are done, and `substep` parts of the next have been shown."""

    position: int
    substep: int = 0


class Experiment(Protocol):
    """Deadlines are `perf_counter` times, so that long work can be done in slices."""

    kind: ClassVar[str]
    timeline: Timeline[Any]

    @property
    def moment(self) -> Moment: ...

    @property
    def finished(self) -> bool:
        """Whether playing stops here."""

    def copy(self) -> Self:
        """A cheap twin that later changes to either do not affect. Undo keeps these."""

    def neighbour(self, size: str, forward: bool) -> Moment | None:
        """The moment one step of `size` away, or None if there is nowhere to go."""

    def moment_at(self, time: float) -> Moment:
        """The moment nearest to `time`, in the units of the curve's x axis."""

    def go(self, moment: Moment, deadline: float) -> bool:
        """Move towards `moment`. False means that the deadline came first."""

    def fast_forward(self, size: str, steps: int, deadline: float) -> None:
        """Play up to `steps` steps without showing them, stopping early when finished."""

    def reset(self) -> None:
        """Return to the start and forget the run."""
