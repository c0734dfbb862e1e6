"""The maths against published figures, finite differences and scikit-learn."""

import math
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from nnsim.app import pickling
from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import editing, optimizers
from nnsim.engine.network.activations import ACTIVATIONS
from nnsim.engine.network.backprop import Batch, backpropagate, batch_error
from nnsim.engine.network.experiment import Ending
from nnsim.engine.network.network import Network
from nnsim.engine.network.training import measure, train
from nnsim.engine.network.wiring import BIAS, Link
from tests.networks import (
    assert_gradient_is_the_slope,
    experiment_of,
    finish,
    parameters,
    problem,
    random_experiments,
)


def published(values):
    return pytest.approx(values, abs=1e-10)


def test_hagans_step_on_a_1_2_1_network():
    table = Samples.of([[1]], [[1 + math.sin(math.pi / 4)]])
    start = [-0.27, -0.41, -0.48, -0.13, 0.09, -0.17, 0.48]
    run = experiment_of([1, 2, 1], ["logsig", "purelin"], table, start, rate=0.1, halved=False)
    assert run.update.trace.a[-1, 0] == published(0.4462820281)
    run.go(Moment(1))
    hidden = [-0.2650549068, -0.4199721990, -0.4750549068, -0.1399721990]
    assert parameters(run) == published([*hidden, 0.1708998875, -0.0771559965, 0.7321649506])


@pytest.mark.parametrize(("frozen", "error_after"), [(True, 0.2910277737), (False, 0.2804714468)])
def test_mazurs_step_on_a_2_2_2_network(frozen, error_after):
    start = [0.15, 0.20, 0.25, 0.30, 0.35, 0.35, 0.40, 0.45, 0.50, 0.55, 0.60, 0.60]
    run = experiment_of([2, 2, 2], ["logsig"] * 2, Samples.of([[0.05, 0.1]], [[0.01, 0.99]]), start, rate=0.5)
    run.edit(lambda state: editing.freeze(state, [Link(BIAS, neuron) for neuron in range(2, 6)], frozen))
    assert run.update.trace.a[-2:, 0] == published([0.7513650696, 0.7729284653])
    assert run.update.errors[0] == published(0.2983711088)
    run.go(Moment(1))
    assert parameters(run)[:4] == published([0.1497807161, 0.1995614323, 0.2497511436, 0.2995022873])
    assert parameters(run)[6:10] == published([0.3589164797, 0.4086661861, 0.5113012702, 0.5613701211])
    assert run.state.error == published(error_after)


def test_hagans_perceptron():
    table = Samples.of([[1, -1, -1], [1, 1, -1]], [[0], [1]])
    run = experiment_of([3, 1], ["hardlim"], table, [0.5, -1, -0.5, 0.5], method="perceptron", error_bound=0)
    for position, weights in enumerate([[-0.5, 0, 0.5, -0.5], [0.5, 1, -0.5, 0.5], [-0.5, 2, 0.5, -0.5]], 1):
        run.go(Moment(position))
        assert parameters(run).tolist() == weights
    assert (finish(run).ending, run.state.error, parameters(run).tolist()) == (Ending.BOUND, 0, weights)


def test_steps_are_on_at_zero_and_nothing_overflows():
    n = np.array([[-1e6], [0.0], [1e6]])
    outputs = {name: ACTIVATIONS[name].apply(n)[:, 0] for name in ACTIVATIONS}
    assert outputs["hardlim"].tolist() == [0, 1, 1]
    assert outputs["hardlims"].tolist() == [-1, 1, 1]
    assert outputs["logsig"] == pytest.approx([0, 0.5, 1])
    assert outputs["softmax"].tolist() == [0, 0, 1]


@given(random_experiments())
def test_gradients_match_finite_differences(run):
    assert_gradient_is_the_slope(run)


@given(random_experiments(methods=list(optimizers.OPTIMIZERS)))
def test_no_method_moves_a_frozen_weight_or_grows_a_cut_link(run):
    held, before = run.state.network.wiring.learns == 0, parameters(run)
    run.go(Moment(6))
    assert parameters(run)[held].tolist() == before[held].tolist()


@pytest.mark.parametrize(("method", "solver"), [("descent", "sgd"), ("adam", "adam")])
def test_training_agrees_with_scikit_learn(method, solver):
    from sklearn.neural_network import MLPClassifier

    table = problem("blobs", classes=3, count=30, test_share=0)
    settings = {"method": method, "batch": 10, "rate": 0.01, "momentum": 0.9, "loss": "cross_entropy"}
    run = experiment_of([2, 4, 3], ["tansig", "softmax"], table, **settings)
    options = {"solver": solver, "learning_rate_init": 0.01, "nesterovs_momentum": False, "alpha": 0}
    peer = MLPClassifier((4,), activation="tanh", batch_size=10, shuffle=False, **options)
    labels, blocks = table.targets.argmax(axis=1), run.state.network.wiring.blocks
    with warnings.catch_warnings(action="ignore"):
        peer.partial_fit(table.inputs, labels, classes=[0, 1, 2])
        del peer._optimizer
        for block, weights, biases in zip(blocks, peer.coefs_, peer.intercepts_, strict=True):
            weights[:], biases[:] = (view.T for view in block.views(parameters(run)))
        for _ in range(5):
            peer.partial_fit(table.inputs, labels)
    run.go(Moment(15))
    for block, weights in zip(blocks, peer.coefs_, strict=True):
        assert block.views(parameters(run))[0] == pytest.approx(weights.T, abs=1e-5)


def test_decay_multiplies_weights_and_leaves_biases():
    table = Samples.of([[0]], [[0.5]])
    run = experiment_of([1, 1], ["purelin"], table, [1.5, 0.5], rate=0.3, decay=10)
    run.go(Moment(3))
    assert parameters(run) == pytest.approx([1.5 * (-2) ** 3, 0.5])


def test_levenberg_marquardt_finds_the_least_squares_line_and_never_climbs():
    table = problem("bump", test_share=0)
    run = finish(experiment_of([1, 1], ["purelin"], table, method="levenberg", epoch_limit=12))
    assert parameters(run) == pytest.approx(np.polyfit(table.inputs[:, 0], table.targets[:, 0], 1), abs=1e-7)
    assert (np.diff(run.curve.points()[1]) <= 0).all()


def test_test_rows_are_scored_but_never_learnt():
    table = problem("moons")
    runs = [
        finish(experiment_of([2, 3, 1], ["tansig", "logsig"], each, epoch_limit=3, shuffled=True))
        for each in (table, table.with_block(len(table) - 1, 0, np.array([[9.0, 9.0, 1.0]])))
    ]
    assert table.held_out[-1]
    assert parameters(runs[0]).tolist() == parameters(runs[1]).tolist()
    assert (
        measure(runs[0].state.network, runs[0].state)[1] != measure(runs[1].state.network, runs[1].state)[1]
    )


@given(random_experiments(methods=list(optimizers.OPTIMIZERS)))
def test_a_run_is_the_same_however_it_is_cut_and_wherever_it_is_carried(run):
    cut, whole = run.state, train(run.state, 7)
    for count in (1, 2, 1, 3):
        cut = pickling.loads(pickling.dumps(train(cut, count), {}), {})
    assert cut.network.parameters.tolist() == whole.network.parameters.tolist()
    assert (cut.epoch, cut.batch_index, cut.error) == (whole.epoch, whole.batch_index, whole.error)
    if cut.batch_index == 0:
        table = Batch(cut.samples.inputs.T, cut.samples.targets.T)
        assert cut.error == pytest.approx(
            batch_error(cut.network, replace(cut.settings, averaged=True), table)
        )


@given(random_experiments())
def test_a_stack_of_parameter_sets_gives_what_each_gives_alone(run):
    wiring, settings, batch = run.state.network.wiring, run.state.settings, run.update.batch
    sets = np.random.default_rng(0).normal(size=(3, len(wiring.present))) * wiring.present

    def figures(parameters):
        network = Network(wiring, parameters)
        trace = network.forward(batch.inputs)
        return trace.a, batch_error(network, settings, batch), backpropagate(network, settings, trace, batch)

    for together, *alone in zip(figures(sets), *map(figures, sets), strict=True):
        assert together == pytest.approx(np.array(alone))


def test_softmax_of_huge_sums():
    shares = ACTIVATIONS["softmax"].apply(np.array([[1000.0, -2000.0], [1000.0 + np.log(3), -2000.0]]))
    assert shares == pytest.approx(np.array([[0.25, 0.5], [0.75, 0.5]]))


def test_a_lone_softmax_output_has_no_gradient():
    run = experiment_of([2, 1], ["softmax"], problem("and"), loss="cross_entropy", batch=0)
    assert not run.update.gradient.any()


@pytest.mark.parametrize("batch", [0, 1, 3])
def test_runs_on_several_threads_do_not_disturb_each_other(batch):
    start = train(experiment_of([2, 3, 1], ["logsig"] * 2, problem("xor"), batch=batch).state, 1)

    def in_slices(size):
        state = start
        for _ in range(600 // size):
            state = train(state, size)
        return state.network.parameters.tolist()

    with ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(in_slices, [1, 2, 3, 5]))
    assert ends == [in_slices(600)] * 4
