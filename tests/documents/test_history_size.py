"""Edits in mid-run take little room, and the run is still whole."""

import json
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.core import timeline
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.pixels import INK
from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.core.timeline import Timeline
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, Shelf
from nnsim.engine.network import editing
from nnsim.engine.network.analysis import weight_path
from nnsim.engine.network.diagnosis import diagnose
from nnsim.engine.network.log import StatePatch
from nnsim.engine.network.wiring import BIAS, Link
from tests.networks import experiment_of, finish, parameters


def saved(run):
    return files.encode(Document.of(run))


def reopened(run):
    return files.decode(saved(run), "run").experiment


def large(sizes, rows):
    rng = np.random.default_rng(0)
    table = Samples.of(rng.random((rows, sizes[0])), rng.random((rows, sizes[-1])))
    return experiment_of(sizes, ["logsig"] * 2, table, method="adam", rate=0.001, batch=5, start="scaled")


def first_link(state):
    inputs, hidden, *_ = state.network.wiring.layers
    return Link(inputs.ids[0], hidden.ids[0])


def grow(state, change):
    return editing.resize_layer(state, 1, state.network.wiring.sizes[1] + change)


EDITS = [
    lambda state: editing.configure(state, rate=state.settings.rate * 0.9),
    lambda state: editing.set_weights(state, {first_link(state): 0.25}),
    lambda state: editing.freeze(state, [Link(BIAS, first_link(state).target)], True),
    partial(grow, change=1),
    lambda state: editing.set_target(state, 3, 0, state.samples.targets[3, 0] / 2),
    partial(grow, change=-1),
    lambda state: editing.remove(state, links=[first_link(state)]),
    lambda state: editing.set_samples(state, state.samples.with_row(2, editing.blank_row(state))),
    lambda state: editing.set_samples(state, state.samples.without_rows([5])),
    lambda state: editing.set_samples(state, state.samples.with_held_out([1], not state.samples.held_out[1])),
]
RARER_EDITS = [
    partial(editing.configure, method="descent", momentum=0.5),
    partial(editing.configure, method="adam"),
    partial(editing.add_layer, depth=2, size=3),
    partial(editing.set_activation, depth=1, activation="tansig"),
    lambda state: editing.resize_layer(state, 0, state.samples.widths[0] + 1),
]


def numbers_of(state):
    arrays = state.network.parameters, *state.optimizer_state, state.samples.cells(), state.samples.held_out
    return state.clock, state.settings, state.network.wiring.layers, [each.tolist() for each in arrays]


def edited_fifty_times():
    run = large([784, 128, 10], 40)
    for edit in EDITS * 5:
        run.fast_forward("epoch", 1)
        run.edit(edit)
    run.fast_forward("epoch", 1)
    return run


def test_fifty_edits_of_784_128_10_take_less_room_than_one_more_state():
    run = edited_fifty_times()
    assert len(run.timeline.log) == 51 and len(saved(run)) < 20_000_000
    experiment = json.loads(saved(run))["experiments"]["1"]
    edits = [experiment["log"][1:], experiment["tables"][1:]]
    assert len(json.dumps(edits)) < len(json.dumps(experiment["current"]))


@pytest.mark.parametrize("recent_bytes", [timeline.RECENT_BYTES, 1], ids=["several fit", "none fits"])
@pytest.mark.parametrize("size", ["epoch", "sample"])
def test_a_step_back_after_reopening_replays_under_three_epochs(monkeypatch, recent_bytes, size):
    monkeypatch.setattr(timeline, "RECENT_BYTES", recent_bytes)
    run = reopened(edited_fifty_times())
    goal = run.neighbour(size, forward=False)
    run.jump(goal)
    assert goal.position - run.state.position < 3 * run.updates_per_sweep


@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from(EDITS + RARER_EDITS)), min_size=1, max_size=6))
def test_replay_from_the_start_passes_through_every_edit_exactly(steps):
    """With no updates between them, two edits share one entry."""
    run, seen = large([60, 50, 2], 20), {}
    start = run.state
    for updates, edit in steps:
        run.go(Moment(run.state.position + updates))
        run.edit(edit)
        seen[run.state.position] = numbers_of(run.state)
    run = reopened(run)
    run.resume(Timeline(run.timeline.log), run.curves)
    for position, numbers in seen.items():
        run.go(Moment(position))
        assert numbers_of(run.state) == numbers
    if steps[0][0]:
        run.go(Moment(0))
        assert numbers_of(run.state) == numbers_of(start)


def test_reset_gives_a_link_the_weight_that_it_was_added_with():
    run = large([60, 50, 2], 20)
    expected = grow(run.state, 1).network.parameters
    run.go(Moment(3))
    run.edit(partial(grow, change=1))
    assert isinstance(run.timeline.log[-1], StatePatch)
    run.go(Moment(6))
    (run := reopened(run)).reset()
    assert np.array_equal(parameters(run), expected)


def test_a_rewound_run_reopens_with_its_last_edit_in_reach():
    run = large([60, 50, 2], 20)
    run.go(Moment(9))
    run.edit(EDITS[1])
    last = numbers_of(run.state)
    run.go(Moment(2))
    run = reopened(run)
    assert run.jump(Moment(9)) and numbers_of(run.state) == last


@pytest.mark.parametrize("damage", [{"slots": [-1]}, {"slots": [1e9]}, {"values": []}, {"values": [1e300]}])
def test_a_damaged_patch_is_refused(damage):
    run = large([60, 50, 2], 20)
    run.go(Moment(3))
    run.edit(EDITS[1])
    content = json.loads(saved(run))
    content["experiments"]["1"]["log"][1]["patch"] |= damage
    with pytest.raises(Refusal):
        files.decode(json.dumps(content).encode(), "run")


def test_strokes_on_a_large_running_memory_take_little_room():
    pictures = np.random.default_rng(0).choice(np.array([-1, 1], np.int8), (2, 512, 512))
    run = MemoryExperiment(Design(Shelf(pictures, ("a", "b"))), Cue.of(pictures[0]).noisy(0.2, seed=0))
    for row in range(50):
        run.go(Moment(run.state.position + 20))
        run.paint_state(np.arange(512 * 512).reshape(512, 512) // 30 == row, INK)
    log = json.loads(saved(run))["experiments"]["1"]["log"]
    assert len(log) == 51 and len(json.dumps(log[1:])) < len(json.dumps(log[0]))
    for own, theirs in zip(run.timeline.log, reopened(run).timeline.log, strict=True):
        assert np.array_equal(own.values, theirs.values)


def test_the_diagnosis_and_the_path_of_two_weights_pass_over_a_patch():
    run = large([60, 50, 2], 5)
    run.edit(partial(editing.configure, rate=1e-9, epoch_limit=50))
    run.go(Moment(3))
    run.edit(partial(grow, change=1))
    assert diagnose(finish(run)).name == "crawls"
    assert np.isfinite(weight_path(run.timeline, [first_link(run.state)] * 2)).all()
