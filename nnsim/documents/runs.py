"""The parts of the format that every kind of run shares."""

from collections.abc import Sequence

import numpy as np

from nnsim.documents.arrays import Numbers, pack_numbers, unpack_numbers
from nnsim.documents.document import Record
from nnsim.engine.core.curve import Curve
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Refusal
from nnsim.engine.core.timeline import S, Timeline

CHECKPOINT_BYTES, MOST_CHECKPOINTS = 1_000_000, 50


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
            raise Refusal(QT_TRANSLATE_NOOP("Documents", "a curve's times must rise from 0."))
        return Curve(x, unpack_numbers(self.y, "curve.y", x.shape))


def checkpoints_to_save(timeline: Timeline[S]) -> list[S]:
    """A few checkpoints go in the file, so that going back in a reopened run is quick.

    A run that has been rewound also stores the furthest state that it reached, however large that is.
    """
    furthest = timeline.furthest
    if furthest.position <= max(timeline.state.position, timeline.log[-1].position):
        return timeline.thinned(CHECKPOINT_BYTES, MOST_CHECKPOINTS)
    earlier = [each for each in timeline.checkpoints if each.position < furthest.position]
    return [*Timeline(timeline.log, earlier, furthest).thinned(CHECKPOINT_BYTES, MOST_CHECKPOINTS), furthest]


def check_log_order(positions: Sequence[int]) -> None:
    if not positions or positions[0] != 0 or (np.diff(positions) <= 0).any():
        raise Refusal(QT_TRANSLATE_NOOP("Documents", "the positions in `log` must rise from 0."))
