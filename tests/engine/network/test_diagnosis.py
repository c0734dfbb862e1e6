"""Each way of going wrong is named, and its remedy works. Healthy runs are left alone."""

from functools import partial

import numpy as np
import pytest

from nnsim.documents import files, lessons
from nnsim.documents.document import Document
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import editing
from nnsim.engine.network.diagnosis import diagnose
from nnsim.engine.network.experiment import Ending
from nnsim.engine.network.wiring import BIAS, Link
from tests.networks import experiment_of, finish, parameters, problem

XOR, AND = problem("xor"), problem("and")
LOGSIG = ["logsig", "logsig"]


def line(*xs):
    table = Samples.of([[x] for x in xs], [[1 - x] for x in xs])
    settings = {"rate": 0.01, "batch": 0, "averaged": False, "halved": False}
    return experiment_of([1, 1], ["purelin"], table, [0.3, -0.3], **settings)


def perceptron(table, **settings):
    return experiment_of(
        [2, 1], ["hardlim"], table, [0, 0, 0], method="perceptron", error_bound=0, epoch_limit=30, **settings
    )


def edited(run, change):
    run.edit(change)
    return run


def local_minimum():
    settings = {"rate": 0.5, "batch": 0, "averaged": False, "seed": 3, "error_bound": 0.005}
    return experiment_of([2, 2, 1], LOGSIG, XOR, **settings)


AILING = {
    "local minimum": ("stuck", local_minimum),
    "no hidden layer": ("stuck", lambda: experiment_of([2, 1], ["logsig"], XOR, rate=2, epoch_limit=1500)),
    "zero weights": (
        "symmetric",
        lambda: experiment_of([2, 3, 1], LOGSIG, XOR, rate=2, start="zeros", epoch_limit=1000),
    ),
    "0 and 1 from hardlims": (
        "range",
        lambda: edited(perceptron(AND), partial(editing.set_activation, depth=1, activation="hardlims")),
    ),
    "a tiny rate": (
        "crawls",
        lambda: experiment_of([2, 1], ["logsig"], AND, rate=1e-6, error_bound=0.01, epoch_limit=500),
    ),
    "five logsig layers": (
        "fades",
        lambda: experiment_of(
            [2, *[4] * 5, 1], ["logsig"] * 6, XOR, rate=1, error_bound=0.01, epoch_limit=500
        ),
    ),
    "Adam at a huge rate": (
        "saturated",
        lambda: experiment_of(
            [2, 3, 1], LOGSIG, XOR, method="adam", rate=50, error_bound=0.01, epoch_limit=800
        ),
    ),
    "x = 35": ("diverges", lambda: line(1, 2, 3, 4, 35)),
    "decay": ("decay", lambda: experiment_of([2, 1], ["logsig"], AND, rate=0.3, decay=10, error_bound=0.01)),
    "perceptron on XOR": ("cycle", lambda: perceptron(XOR)),
    "frozen bias": (
        "cycle",
        lambda: edited(perceptron(AND), partial(editing.freeze, links=[Link(BIAS, 2)], frozen=True)),
    ),
    "saturated": (
        "saturated",
        lambda: experiment_of(
            [2, 3, 1],
            LOGSIG,
            XOR,
            [30, 40, 50, 20, 35, 45, 20, 30, 25, 1, -1, 0.5, 0],
            rate=2,
            epoch_limit=1500,
        ),
    ),
    "dead": (
        "dead",
        lambda: experiment_of(
            [2, 3, 1],
            ["ReLU", "logsig"],
            XOR,
            [-1, -2, -3, -1, -2, -2, -1, -1, -1, 1, -1, 0.5, 0],
            epoch_limit=1500,
        ),
    ),
    "lone step": ("step", lambda: experiment_of([2, 1], ["hardlim"], AND, [-1, -1, 0.5], epoch_limit=50)),
    "hidden steps": (
        "step",
        lambda: experiment_of([2, 3, 1], ["hardlim"] * 2, XOR, rate=2, seed=2, epoch_limit=1000),
    ),
    "out of range": (
        "range",
        lambda: experiment_of([1, 4, 1], ["tansig", "logsig"], problem("sine", noise=0), epoch_limit=3000),
    ),
    "unconnected": (
        "unconnected",
        lambda: edited(
            experiment_of([2, 1], ["logsig"], AND, rate=4, epoch_limit=1500),
            partial(editing.remove, links=[Link(0, 2), Link(1, 2)]),
        ),
    ),
}


@pytest.mark.parametrize("case", AILING)
def test_a_failing_run_is_named_and_mended(case):
    name, make = AILING[case]
    run = finish(make())
    diagnosis = diagnose(run)
    assert run.ending is not Ending.BOUND and diagnosis.name == name
    diagnosis.remedy(run)
    assert finish(run).ending is Ending.BOUND
    assert diagnose(run) is None


def test_stopping_early_mends_overfitting():
    run = finish(lessons.load("overfitting").experiment)
    worst, diagnosis = run.test_curve.points()[1][-1], diagnose(run)
    assert diagnosis.name == "overfits"
    diagnosis.remedy(run)
    assert run.test_curve.points()[1][-1] < worst / 2
    assert diagnose(run) is None


def test_a_perceptrons_cycle_is_seen_within_three_epochs():
    run = perceptron(XOR)
    run.fast_forward("epoch", 3)
    assert diagnose(run).name == "cycle"


@pytest.mark.parametrize(
    "make",
    [
        lambda: line(1, 2, 3, 4),
        lambda: perceptron(AND),
        lambda: experiment_of([2, 4, 1], ["tansig", "logsig"], XOR, seed=3),
        lambda: experiment_of(
            [2, 4, 1], ["tansig", "logsig"], problem("moons", noise=0.4), batch=10, epoch_limit=300
        ),
        lambda: experiment_of([1, 4, 1], ["tansig", "purelin"], problem("sine"), rate=0.05, epoch_limit=200),
        *(
            partial(lambda name: lessons.load(name).experiment, name)
            for name in ("xor", "spirals", "curve", "fruit", "neuron")
        ),
    ],
)
def test_a_healthy_run_is_never_diagnosed(make):
    run = make()
    while not run.finished:
        assert diagnose(run) is None
        run.fast_forward("epoch", 1 + run.state.epoch // 8)
    assert diagnose(run) is None


@pytest.mark.parametrize("sizes", [[1, 1], [1, 3, 3, 3, 1]])
def test_a_diverging_run_stops_while_finite_and_can_be_saved(sizes):
    table = Samples.of([[1], [2], [35]], [[0], [-1], [-34]])
    run, stepped = (experiment_of(sizes, ["purelin"] * (len(sizes) - 1), table, rate=0.1) for _ in range(2))
    finish(run)
    while moment := stepped.neighbour("sample", forward=True):
        stepped.go(moment)
    assert run.ending is stepped.ending is Ending.DIVERGED
    assert parameters(run).tolist() == parameters(stepped).tolist()
    reopened = files.decode(files.encode(Document.of(run)), "diverged").experiment
    assert np.isfinite(parameters(reopened)).all() and np.isfinite(reopened.curve.points()[1]).all()
    assert reopened.ending is Ending.DIVERGED
