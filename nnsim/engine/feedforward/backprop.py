"""Back-propagation: forward for the outputs, backward for each neuron's δ = ∂E/∂n, then the gradient."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nnsim.engine.arrays import Floats
from nnsim.engine.feedforward import losses
from nnsim.engine.feedforward.activations import Activation
from nnsim.engine.feedforward.network import Network
from nnsim.engine.feedforward.settings import Settings

# What a training method carries from one update to the next.
Memory = tuple[Floats, ...]


class Trace(NamedTuple):
    """What a batch computed. `targets` is (outputs, samples); the next four are (neurons, samples)."""

    targets: Floats
    n: Floats
    a: Floats
    blame: Floats  # ∂E/∂a
    delta: Floats  # ∂E/∂n
    gradient: Floats  # ∂E/∂parameters, over the whole batch


class LayerViews(NamedTuple):
    """One layer's share of the parameters and of a trace. `p` is the output of the neurons that feed it."""

    activation: Activation
    weights: Floats
    biases: Floats
    p: Floats
    n: Floats
    a: Floats
    blame: Floats
    delta: Floats
    source_blame: Floats
    weight_slopes: Floats
    bias_slopes: Floats


class Workspace:
    """Room for a batch of `count` samples, which each `run` overwrites.

    In a small network slicing arrays costs more than the arithmetic, so every view is made once.
    """

    def __init__(self, network: Network, settings: Settings, count: int) -> None:
        wiring = network.wiring
        self._settings, self._output = settings, wiring.layers[-1].activation
        n, a, blame, delta = np.zeros((4, len(wiring.ids), count))
        self.trace = Trace(
            np.zeros((wiring.sizes[-1], count)), n, a, blame, delta, np.zeros(len(wiring.present))
        )
        self._inputs, self._ones = a[: wiring.sizes[0]], np.ones((count, 1))
        self._hidden_blame = blame[wiring.sizes[0] :]
        self.layers = []
        for block in wiring.blocks:
            weights, biases = block.views(network.parameters)
            own, feed = block.neurons, block.sources
            values = a[feed], n[own], a[own], blame[own], delta[own], blame[feed]
            self.layers.append(
                LayerViews(block.activation, weights, biases, *values, *block.views(self.trace.gradient))
            )

    def run(self, inputs: Floats, targets: Floats) -> Trace:
        """`inputs` is (inputs, samples) and `targets` (outputs, samples)."""
        self.trace.targets[:] = targets
        self.forward(inputs)
        if not self._settings.searches:
            self.compare()
            if self._settings.method != "perceptron":
                self.backward()
            self.sum_gradient()
        return self.trace

    def forward(self, inputs: Floats) -> None:
        """n = Wp + b and a = f(n)."""
        self._inputs[:] = inputs
        for layer in self.layers:
            np.add(layer.weights.dot(layer.p), layer.biases, out=layer.n)
            layer.a[:] = layer.activation.apply(layer.n)

    def compare(self) -> None:
        """The output layer's δ."""
        last, targets = self.layers[-1], self.trace.targets
        self._hidden_blame.fill(0)
        if self._settings.method == "perceptron":
            # Δw = η(t − a)p is descent with this δ: no slope, and nothing passed back.
            last.delta[:] = last.a - targets
        elif self._settings.loss == "cross_entropy":
            last.delta[:] = losses.cross_entropy_delta(self._output, last.a, targets)
        else:
            last.blame[:] = losses.blame(self._settings, last.a, targets)
            last.delta[:] = last.activation.backward(last.blame, last.n, last.a)

    def backward(self) -> None:
        """The hidden layers' δ: ∂E/∂a = Σ Wᵀδ over the layers ahead, then δ = ∂E/∂a · f′(n)."""
        for later, layer in pairwise(reversed(self.layers)):
            np.add(later.source_blame, later.weights.T.dot(later.delta), out=later.source_blame)
            layer.delta[:] = layer.activation.backward(layer.blame, layer.n, layer.a)

    def sum_gradient(self) -> None:
        """∂E/∂W = δpᵀ and ∂E/∂b = δ, summed or averaged over the samples."""
        for layer in self.layers:
            layer.delta.dot(layer.p.T, out=layer.weight_slopes)
            layer.delta.dot(self._ones, out=layer.bias_slopes)
        if self._settings.averaged and len(self._ones) > 1:
            np.divide(self.trace.gradient, len(self._ones), out=self.trace.gradient)


def errors(network: Network, settings: Settings, n: Floats, a: Floats, targets: Floats) -> Floats:
    """E for each sample, from a forward pass."""
    last, activation = network.wiring.outputs, network.wiring.layers[-1].activation
    return losses.sample_errors(settings, activation, n[last], a[last], targets)


def batch_error(network: Network, settings: Settings, inputs: Floats, targets: Floats) -> float:
    """The E whose slope a trace's gradient is."""
    each = errors(network, settings, *network.forward(inputs), targets)
    return float(each.mean() if settings.averaged and each.size else each.sum())
