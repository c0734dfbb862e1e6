"""The parts of the format that every kind of run shares."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

import numpy as np
from msgspec import UNSET, Meta, UnsetType

from nnsim.documents.arrays import Numbers, pack_numbers, unpack_numbers
from nnsim.documents.document import Record, require
from nnsim.engine.core.curve import Curve
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.refs import Blank
from nnsim.engine.core.run import Run
from nnsim.engine.core.timeline import S, Timeline
from nnsim.engine.core.working import filled

CHECKPOINT_BYTES, MOST_CHECKPOINTS = 1_000_000, 50

R = TypeVar("R")


class CurveRecord(Record):
    x: Numbers = []
    y: Numbers = []

    @classmethod
    def of(cls, curve: Curve) -> "CurveRecord":
        x, y = curve.points()
        return cls(x=pack_numbers(x), y=pack_numbers(y))

    def restore(self) -> Curve:
        x = unpack_numbers(self.x, "curve.x")
        if (x[1:] <= x[:-1]).any() or (x < 0).any() or (x > 1e15).any():
            raise Refusal(Message("Documents", "a curve's times must rise from 0."))
        return Curve(x, unpack_numbers(self.y, "curve.y", x.shape))


class RunRecord(Record, Generic[R], kw_only=True):
    """The base of every experiment's record. R is the record of one state."""

    checkpoints: list[R] = []
    current: R
    substep: Annotated[int, Meta(ge=0, le=2**53)] = 0
    curves: dict[str, CurveRecord]
    attempt: list[tuple[Blank, str]] | UnsetType = UNSET

    def resume(self, run: Run[S], restore: Callable[[R], S], log: Sequence[S] = ()) -> None:
        """Give `run` the saved history. Without a `log`, that begins at the start that `run` has now."""
        timeline = Timeline(log or run.timeline.log, map(restore, self.checkpoints), restore(self.current))
        curves = {name: curve.restore() for name, curve in self.curves.items()}
        require(set(curves) == set(run.measures) and len(curves[run.measures[0]]), "curves")
        run.resume(timeline, curves, self.substep)
        run.attempt = filled({}, dict(self.attempt or ()))
        phases = run.phases_at(run.state.position)
        require(self.substep <= (phases.length if phases else 0), "substep")


def run_fields(run: Run[S], record_of: Callable[[S], object]) -> dict[str, Any]:
    """The fields of a RunRecord."""
    return {
        "checkpoints": list(map(record_of, _checkpoints_to_save(run.timeline))),
        "current": record_of(run.state),
        "substep": run.substep,
        "attempt": list(run.attempt.items()) or UNSET,
        "curves": {name: CurveRecord.of(curve) for name, curve in run.curves.items()},
    }


def _checkpoints_to_save(timeline: Timeline[S]) -> list[S]:
    """A few checkpoints go in the file, so that going back in a reopened run is quick.

    A run that has been rewound also stores the furthest state that it reached, however large that is.
    """
    furthest, kept = timeline.furthest, timeline.thinned(CHECKPOINT_BYTES, MOST_CHECKPOINTS)
    if furthest.position <= max(timeline.state.position, timeline.whole_entries[-1].position):
        return kept
    return [*(each for each in kept if each.position < furthest.position), furthest]


def check_log_order(positions: Sequence[int]) -> None:
    if not positions or positions[0] != 0 or (np.diff(positions) <= 0).any():
        raise Refusal(Message("Documents", "the positions in `log` must rise from 0."))
