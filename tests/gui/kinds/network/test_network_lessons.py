"""What each guide claims really happens."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from nnsim.documents import lessons
from nnsim.engine.network import analysis, editing, margins
from nnsim.engine.network.diagnosis import diagnose
from nnsim.engine.network.experiment import Ending
from nnsim.engine.network.wiring import BIAS, Link
from nnsim.gui.kinds.network.composing import TagKey
from nnsim.gui.widgets.diagram.figure import Hit
from tests.networks import finish, problem


def lesson(name, *changes):
    run = lessons.load(name).experiment
    for change in changes:
        run.edit(change)
    return run


def score_on_test_rows(run):
    return analysis.accuracy(run.state.network, run.state)


def test_no_step_asks_for_an_undo_that_would_take_back_its_own_scene():
    for name in ("fruit", "curve", "overfitting"):
        staged = [step for step in lessons.load(name).about.guide if step.scene]
        assert staged and not any("Undo" in step.text["en"] for step in staged)


def test_neuron(user):
    diagram = user.open_lesson("neuron").stage.diagram
    view = user.view("neuron")
    for bias, slope in (("0.3", "0.25"), ("6", "0.00332")):
        user.double_click(diagram, diagram.locate(Hit("tag", TagKey("bias", 3))))
        user.type(bias)
        assert view.slope.text().endswith(f"= {slope}")
    assert finish(user.experiment).state.epoch > 3 * finish(lesson("neuron")).state.epoch


def test_fruit():
    weights = {Link(0, 3): 0, Link(1, 3): 1, Link(2, 3): 0, Link(BIAS, 3): 0}
    assert lesson("fruit", partial(editing.set_weights, values=weights)).curve.points()[1][0] == 0
    for run in (lesson("fruit"), lesson("fruit", partial(editing.pose_problem, samples=problem("bananas")))):
        assert run.curve.points()[1][0] > 0 and finish(run).state.error == 0


def test_separability(user):
    bench = user.open_lesson("separability")
    for name, said in (
        ("and", "every sample is right"),
        ("or", "every sample is right"),
        ("xor", "no straight line"),
    ):
        user.choose(bench.data.problem, name)
        user.play_to_the_end()
        assert said in user.notice
    plot = user.view("map").plot
    user.drag(plot, plot.to_pixels(1, 1), plot.to_pixels(0.6, 0.6), plot.to_pixels(0.2, 0.2))
    assert user.experiment.state.settings.epoch_limit == 200
    user.play_to_the_end()
    assert "every sample is right" in user.notice and user.experiment.state.epoch > 200


def test_one_step(user):
    bench = user.open_lesson("one-step")
    for presses, claims in ((3, ["0.7514"]), (1, ["0.7729"]), (1, ["0.2984"]), (4, ["δ"]), (1, ["0.3589"])):
        user.press(*["Right"] * presses)
        assert all(claim in bench.explanation.card.toPlainText() for claim in claims)
    assert "0.4 → 0.3589" in [label.text for label in bench.stage.diagram.labels]
    user.press(*["Right"] * 3)
    assert bench.timeline.status.text().endswith("error 0.291")


def test_xor(user):
    each_sample = finish(lesson("xor")).state.epoch
    whole = finish(lesson("xor", partial(editing.configure, batch=0)))
    assert whole.ending is Ending.BOUND and whole.state.epoch > 2 * each_sample
    user.click(user.open_lesson("xor").more.button)
    user.fill(user.bench.learning.controls["epoch_limit"], "100")
    user.play_to_the_end()
    assert "epoch limit" in user.notice and user.experiment.state.error > 0.1
    assert diagnose(user.experiment) is None  # It is on a plateau, and would have left it.


def test_curve():
    adam = finish(lesson("curve"))
    levenberg = finish(lesson("curve", partial(editing.set_method, method="levenberg")))
    assert adam.ending is levenberg.ending is Ending.BOUND and levenberg.state.epoch < adam.state.epoch / 5
    assert finish(lesson("curve", partial(editing.resize_layer, depth=1, size=1))).state.error > 0.1


def test_spirals_reach_95_percent_for_eight_seeds_of_ten():
    run, scores = lesson("spirals"), []
    for _ in range(10):
        scores.append(score_on_test_rows(finish(run)))
        run.draw_new_weights()
    assert sum(score >= 0.95 for score in scores) >= 8
    small = lesson(
        "spirals",
        partial(editing.resize_layer, depth=2, size=0),
        partial(editing.resize_layer, depth=1, size=3),
    )
    small.fast_forward("epoch", 300)
    assert score_on_test_rows(small) < 0.85


def test_overfitting():
    plain, decayed = (
        finish(lesson("overfitting")),
        finish(lesson("overfitting", partial(editing.configure, decay=0.005))),
    )
    tests = plain.test_curve.points()[1]
    assert len(plain.state.samples.training) == 12 and tests[-1] > 3 * tests.min()
    assert decayed.test_curve.points()[1][-1] < 1.2 * tests.min() and diagnose(decayed) is None


def test_search(user):
    bench = user.open_lesson("search")
    user.play_to_the_end()
    outputs = bench.data.table.table.numbers.cells[:, -1]
    assert "local minimum" in user.notice and np.count_nonzero(np.abs(outputs - [0, 1, 1, 0]) > 0.4) == 2
    epochs = []
    for method in ("annealing", "genetic"):
        user.menu("Network", "Keep this run")
        user.choose(bench.learning.controls["method"], method)
        user.play_to_the_end()
        assert user.experiment.ending is Ending.BOUND and len(user.view("surface").trials.data) >= 20
        epochs.append(user.experiment.state.epoch)
    assert epochs[1] < epochs[0] / 3
    user.press("Ctrl+R")
    for depth in (1, 2):
        user.click(bench.stage.headers.headers[depth].activation)
        user.pick("hardlim")
    user.play_to_the_end()
    assert "every sample is right" in user.notice


def test_margin(user):
    user.open_lesson("margin")
    view = user.view("map")

    def settle():
        user.experiment.fast_forward("epoch", 10_000)
        return margins.Boundary.of(user.experiment.state.network)

    first, table = settle(), user.experiment.state.samples
    assert first.margin(table) > 1.3 * margins.perceptron_divide(table).margin(table)
    for row, moves in ((first.leads(table).argmax(), False), (first.support_vectors(table)[0], True)):
        start = view.plot.to_pixels(*table.inputs[row])
        user.drag(view.plot, start, start + (view.plot.to_pixels(0, 0) - start) * 0.2 + QPointF(3, 3))
        assert (settle().weights != pytest.approx(first.weights, abs=0.05)) == moves
    assert len(view.margin.supports.data) >= 2
    user.bench.refresh(at_once=True)
    middle = np.column_stack(view.margin.middle.getData())
    divide = margins.Boundary.of(user.bench.inspection.snapshot.network)
    assert middle @ divide.weights + divide.bias == pytest.approx(0, abs=1e-9)
