from dataclasses import dataclass

import numpy as np
import pytest

from nnsim.engine.core import timeline
from nnsim.engine.core.curve import BUCKETS, Curve
from nnsim.engine.core.timeline import Timeline


@dataclass(frozen=True)
class Count:
    position: int = 0
    value: int = 0
    nbytes: int = 1_000_000


def one_at_a_time(state, count):
    return Count(state.position + 1, state.value + 2)


def test_checkpoints_stay_within_their_budget_and_spread_over_the_run():
    run = Timeline([Count()])
    run.run(5000, one_at_a_time)
    positions = [each.position for each in run.checkpoints]
    assert len(positions) * Count.nbytes <= timeline.CHECKPOINT_BYTES
    assert np.diff([0, *positions]).max() < 5000 / 8


@pytest.mark.parametrize("end", [4096, 4100, 4777, 5000])
def test_a_checkpoint_stays_at_the_start_of_each_of_the_last_sweeps(end):
    run = Timeline([Count()])
    run.sweep = 50
    run.run(end, one_at_a_time)
    start = (end - 1) // 50 * 50
    assert {start, start - 50} <= {each.position for each in run.copy().thinned(budget=0)}


def test_a_deadline_splits_the_work_without_changing_it():
    run, slices = Timeline([Count(), Count(4, 100)]), 1
    run.jump(10)
    while not run.run(10, one_at_a_time, deadline=0):
        slices += 1
    assert (run.state.value, slices) == (112, 6)
    run.jump(3)
    run.run(3, one_at_a_time)
    assert run.state.value == 6


def test_a_long_curve_is_bounded_and_keeps_its_ends_and_its_spike():
    curve = Curve()
    for x in range(100_000):
        curve.add(x, 50.0 if x == 1234 else x % 7)
    x, y = curve.points()
    assert len(x) <= 3 * BUCKETS
    assert (x[0], x[-1], x[y.argmax()]) == (0, 99_999, 1234)
    assert (y == x % 7)[x != 1234].all()
