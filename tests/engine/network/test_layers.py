"""What the data model allows, shown with types of layer that exist only here."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pytest

from nnsim.documents import files
from nnsim.documents.document import Document
from nnsim.engine.core.formula import Equation, Explanation
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import editing, optimizers, rewiring
from nnsim.engine.network.activations import activation_named
from nnsim.engine.network.backprop import Batch, backpropagate, errors
from nnsim.engine.network.explain.answers import working
from nnsim.engine.network.layers import LAYER_TYPES
from nnsim.engine.network.layers.dense import DenseLayer
from nnsim.engine.network.layers.layer import NO_LINK, Layer
from nnsim.engine.network.network import Network
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.wiring import Link, Wiring
from tests.formulas import assert_adds_up
from tests.networks import (
    assert_gradient_is_the_slope,
    experiment_of,
    finish,
    parameters,
    problem,
    with_layer,
)


@dataclass(frozen=True)
class Sliding(DenseLayer):
    """Neuron i weighs the sources from i on, and every neuron has the same weights and the same bias."""

    width: int = 2

    def shapes(self, sources):
        return (self.width, 1, 1), (1, 1)

    def links(self, slots, sources):
        links = np.full((len(self.ids), sources + 1), NO_LINK)
        for rank, row in enumerate(links):
            row[rank : rank + self.width], row[-1] = slots[0].ravel(), slots[1].item()
        return links

    def windows(self, p):
        return [p[..., k : k + len(self.ids), :] for k in range(self.width)]

    def forward(self, x):
        kernel, bias = x.parameters
        x.n[...] = bias + sum(kernel[..., k, :, :] * p for k, p in enumerate(self.windows(x.p)))
        self.f.apply(x.n, x.a)

    def backward(self, x, grad):
        grad.parameters[1][..., 0, 0] = grad.n.sum(axis=(-2, -1))
        grad.p.fill(0)
        for k, (p, grad_p) in enumerate(zip(self.windows(x.p), self.windows(grad.p), strict=True)):
            grad.parameters[0][..., k, 0, 0] = (grad.n * p).sum(axis=(-2, -1))
            grad_p += x.parameters[0][..., k, :, :] * grad.n


@dataclass(frozen=True)
class Remembering(DenseLayer):
    """a(t) = f(Wp(t) + b + ½a(t − 1))."""

    def forward(self, x):
        before = 0
        for p, n, a in zip(*(np.split(each, x.steps, -1) for each in (x.p, x.n, x.a)), strict=True):
            n[...] = x.parameters[0] @ p + x.parameters[1] + before / 2
            before = self.f.apply(n, a)

    def delta(self, x, grad):
        after, steps = 0, (np.split(each, x.steps, -1)[::-1] for each in (x.n, x.a, grad.a, grad.n))
        for n, a, grad_a, delta in zip(*steps, strict=True):
            after = self.f.backward(grad_a + after / 2, n, a, delta)


def sliding_run(**settings):
    """3 inputs, 4 dense neurons, 2 sliding ones with a kernel of 3, and an output."""
    rng = np.random.default_rng(0)
    table = Samples.of(rng.normal(size=(5, 3)), rng.random((5, 1)))
    run = experiment_of([3, 4, 1], ["tansig", "logsig"], table, error_bound=0, **settings)
    network = rewiring.add_layer(run.state.network, 2, Sliding((8, 9), "tansig", width=3), run.state.settings)
    run.restart(editing.redraw(replace(run.state, network=network)))
    return run


def test_a_shared_kernel_is_listed_by_link():
    run = sliding_run()
    network, block = run.state.network, run.state.network.wiring.blocks[0]
    both, p = block.by_link(network.parameters), run.update.batch.inputs[:, 0]
    assert both @ np.append(p, 1) == pytest.approx(run.update.trace.n[block.neurons, 0])


def test_a_shared_kernel_is_a_correlation():
    run = sliding_run(batch=1)
    wiring = run.state.network.wiring
    assert len(parameters(run)) == 16 + 4 + 3
    assert wiring.slot(Link(3, 8)) == wiring.slot(Link(4, 9)) == 16 and wiring.slot(Link(3, 9)) is None
    expected = np.correlate(run.update.trace.a[3:7, 0], parameters(run)[16:19]) + parameters(run)[19]
    assert run.update.trace.n[7:9, 0] == pytest.approx(expected)


@pytest.mark.parametrize("batch", [0, 1])
def test_a_shared_parameters_gradient_is_the_slope_and_is_explained_as_a_sum_over_its_links(batch):
    run = sliding_run(batch=batch)
    assert_gradient_is_the_slope(run)
    snapshot = run.snapshot()
    assert_adds_up(run.explain(ValueRef.weight(3, 8)))
    assert_adds_up(
        Explanation(None, None, [each for each in working(snapshot) if isinstance(each, Equation)])
    )


@pytest.mark.parametrize("method", ["descent", "adam", "levenberg", "annealing", "genetic"])
def test_every_method_trains_shared_parameters(method):
    run = sliding_run(method=method, rate=0.1, epoch_limit=100, temperature=0)
    before, error = parameters(run), run.measure(run.state)[0]
    assert finish(run).state.error < error and (parameters(run)[16:20] != before[16:20]).all()


def test_the_jacobian_counts_every_link_of_a_shared_parameter():
    state = sliding_run(averaged=False).state
    network, inputs, nudges = state.network, state.samples.inputs.T, 1e-6 * np.eye(23)
    above, below = (
        np.array([Network(network.wiring, network.parameters + each).predict(inputs)[0] for each in moves])
        for moves in (nudges, -nudges)
    )
    slopes = (above - below) / 2e-6
    assert optimizers.gauss_newton(network, state.settings, inputs) == pytest.approx(
        slopes @ slopes.T, abs=1e-8
    )


def test_a_registered_type_is_edited_and_saved_with_its_own_fields(monkeypatch):
    monkeypatch.setitem(LAYER_TYPES, "sliding", Sliding)
    run = sliding_run()
    run.edit(partial(editing.set_weights, values={Link(3, 8): 0.25}))
    run.edit(partial(editing.add_layer, depth=3, size=1, layer_type="sliding"))
    saved = files.encode(Document.of(run))
    network = files.decode(saved, "run").experiment.state.network
    assert network.wiring.layers[2:4] == (Sliding((8, 9), "tansig", width=3), Sliding((10,), "tansig"))
    assert network.parameters[network.wiring.slot(Link(4, 9))] == 0.25
    for old, new, cause in (('"width": 3', '"width": "3"', "width"), ('"width"', '"wide"', "options")):
        with pytest.raises(Refusal, match=cause):
            files.decode(saved.replace(old.encode(), new.encode()), "run")
    monkeypatch.delitem(LAYER_TYPES, "sliding")
    with pytest.raises(Refusal, match="type"):
        files.decode(saved, "run")


def test_values_have_a_time_axis_and_the_gradient_goes_back_through_it():
    layers = Layer((0,)), Remembering((1,), "tansig"), DenseLayer((2,), "purelin")
    wiring, settings = Wiring(layers, np.ones(4, bool), np.zeros(4, bool), 3), Settings(averaged=False)
    network = Network(wiring, np.array([1.0, 0.0, 2.0, 0.0]))
    batch = Batch(np.array([[1.0, 0, 0, 1, 0, 0]]), np.ones((1, 6)))  # two samples, over three steps
    trace = network.forward(batch.inputs, steps=3)
    first, second, third = np.tanh(1), np.tanh(np.tanh(1) / 2), np.tanh(np.tanh(np.tanh(1) / 2) / 2)
    assert trace.output.a[0] / 2 == pytest.approx([first, 0, second, first, third, second])
    above, below = (
        errors(
            settings,
            Network(wiring, network.parameters + moves).forward(batch.inputs, steps=3),
            batch.targets,
        )
        for moves in (1e-6 * np.eye(4), -1e-6 * np.eye(4))
    )
    slopes = (above - below).sum(axis=1) / 2e-6
    assert backpropagate(network, settings, trace, batch) == pytest.approx(slopes, abs=1e-6)


def test_a_neuron_with_no_link_changes_nothing():
    plain, drawn = (experiment_of([2, 2, 1], ["logsig"] * 2, problem("xor")) for _ in range(2))
    drawn.edit(partial(editing.resize_layer, depth=1, size=3))
    drawn.edit(partial(editing.remove, links=[Link(0, 5), Link(1, 5), Link(5, 4)]))
    for run in (plain, drawn):
        run.go(Moment(20))
    assert drawn.state.error == pytest.approx(plain.state.error)


def test_a_neurons_own_activation_follows_its_id_and_is_saved():
    run = experiment_of([1, 3], ["ReLU"], Samples.of([[-2]], [[0, 0, 0]]), [1, 1, 1, 0, 0, 0])
    run.edit(partial(with_layer, depth=1, overrides=((1, "hardlims"), (3, "n*n+1"))))
    assert run.update.trace.output.a[:, 0].tolist() == [-1, 0, 5]
    run.edit(partial(editing.remove, neurons=[1]))
    reopened = files.decode(files.encode(Document.of(run)), "run").experiment
    assert reopened.update.trace.output.a[:, 0].tolist() == [0, 5]
    with pytest.raises(Refusal, match="overrides"):
        files.decode(files.encode(Document.of(run)).replace(b"n*n+1", b"softmax"), "run")


def test_a_documents_own_activation_has_its_slope_derived():
    own, n = activation_named("1/(1+exp(-2*n))"), np.linspace(-3, 3, 7)[None, :]
    a = (1 + np.tanh(n)) / 2
    assert own.apply(n) == pytest.approx(a) and own.slope(n, a) == pytest.approx(2 * a * (1 - a), rel=1e-12)


@pytest.mark.parametrize(
    "text",
    ["", "2", "x", "n%2", "n.real", "open(n)", "exp()", "n#<b>", "(n", "1e999*n", "2j*n", "-" * 999 + "n"],
)
def test_only_arithmetic_in_n_is_a_formula(text):
    with pytest.raises(ValueError, match="Invalid activation"):
        activation_named(text)
