"""Back-propagation: forward for the outputs, backward for each neuron's δ = ∂E/∂n, then the gradient."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import losses
from nnsim.engine.network.activations import Activation
from nnsim.engine.network.network import Network
from nnsim.engine.network.settings import Settings

# What a training method carries from one update to the next.
OptimizerState = tuple[Floats, ...]


class Trace(NamedTuple):
    """What a batch computed. `targets` is (outputs, samples); the next four are (neurons, samples)."""

    targets: Floats
    n: Floats
    a: Floats
    grad_output: Floats  # ∂E/∂a
    delta: Floats  # ∂E/∂n
    gradient: Floats  # ∂E/∂parameters, over the whole batch


@dataclass(slots=True)
class LayerViews:
    """One layer's share of the parameters and of a trace. `p` is the output of the neurons that feed it."""

    activation: Activation
    weights: Floats
    biases: Floats
    p: Floats
    n: Floats
    a: Floats
    grad_output: Floats
    delta: Floats
    grad_input: Floats
    weight_slopes: Floats
    bias_slopes: Floats


class Workspace:
    """Room for a batch of `count` samples, which each batch overwrites.

    In a small network slicing arrays costs more than the arithmetic, so every view is made once,
    and most results are written straight into the view that is a call's last argument.
    """

    def __init__(self, network: Network, settings: Settings, count: int) -> None:
        wiring = network.wiring
        self._settings, self._output = settings, wiring.layers[-1].activation
        n, a, grad_output, delta = np.zeros((4, len(wiring.ids), count))
        self.trace = Trace(
            np.zeros((wiring.sizes[-1], count)), n, a, grad_output, delta, np.zeros(len(wiring.present))
        )
        self._inputs, self._ones = a[: wiring.sizes[0]], np.ones((count, 1))
        self._share = np.array(1 / count) if settings.averaged and count > 1 else None
        self._one_hot = False
        self._skips = any(layer.reach > 1 for layer in wiring.layers)
        self.layers = []
        for block in wiring.blocks:
            weights, biases = block.views(network.parameters)
            own, feed = block.neurons, block.sources
            values = a[feed], n[own], a[own], grad_output[own], delta[own], grad_output[feed]
            self.layers.append(
                LayerViews(block.activation, weights, biases, *values, *block.views(self.trace.gradient))
            )
        self._stages = [] if settings.searches else [Workspace.compare, Workspace.sum_gradient]
        if settings.by_slopes:
            self._stages.insert(1, Workspace.backward)
        self._backwards = list(pairwise(reversed(self.layers)))

    def load(self, samples: Samples, rows: Indexes) -> None:
        self._inputs[...] = samples.inputs.take(rows, 0).T
        self.trace.targets[...] = samples.targets.take(rows, 0).T
        self._one_hot = samples.one_hot

    def forward(self) -> None:
        """n = Wp + b and a = f(n)."""
        for layer in self.layers:
            layer.weights.dot(layer.p, layer.n)
            layer.n += layer.biases
            layer.activation.apply(layer.n, layer.a)

    def backpropagate(self) -> Trace:
        """All that follows the forward pass."""
        for stage in self._stages:
            stage(self)
        return self.trace

    def compare(self) -> None:
        """The output layer's δ."""
        last, targets = self.layers[-1], self.trace.targets
        if self._settings.method == "perceptron":
            # Δw = η(t − a)p is descent with this δ: no slope, and nothing passed back.
            np.subtract(last.a, targets, last.delta)
        elif self._settings.loss == "cross_entropy":
            # The activation's slope cancels, which is why this loss suits it: δ = a − t, or aΣt − t.
            plain = self._one_hot or self._output != "softmax"
            np.subtract(last.a if plain else last.a * targets.sum(axis=0), targets, last.delta)
        else:
            last.grad_output[...] = losses.grad_output(self._settings, last.a, targets)
            last.activation.backward(last.grad_output, last.n, last.a, last.delta)

    def backward(self) -> None:
        """The hidden layers' δ: ∂E/∂a = Σ Wᵀδ over the layers ahead, then δ = ∂E/∂a · f′(n)."""
        if self._skips:
            self.trace.grad_output[: -len(self.trace.targets)] = 0
        for later, layer in self._backwards:
            if self._skips:
                later.grad_input += later.weights.T.dot(later.delta)
            else:
                later.weights.T.dot(later.delta, later.grad_input)
            layer.activation.backward(layer.grad_output, layer.n, layer.a, layer.delta)

    def sum_gradient(self) -> None:
        """∂E/∂W = δpᵀ and ∂E/∂b = δ, summed or averaged over the samples."""
        for layer in self.layers:
            layer.delta.dot(layer.p.T, layer.weight_slopes)
            layer.delta.dot(self._ones, layer.bias_slopes)
        if self._share is not None:
            np.multiply(self.trace.gradient, self._share, self.trace.gradient)


def errors(network: Network, settings: Settings, n: Floats, a: Floats, targets: Floats) -> Floats:
    """E for each sample, from a forward pass."""
    last, activation = network.wiring.outputs, network.wiring.layers[-1].activation
    return losses.sample_errors(settings, activation, n[last], a[last], targets)


def batch_error(network: Network, settings: Settings, inputs: Floats, targets: Floats) -> float:
    """The E whose slope a trace's gradient is."""
    each = errors(network, settings, *network.forward(inputs), targets)
    return float(each.mean() if settings.averaged and each.size else each.sum())
