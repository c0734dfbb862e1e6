"""Back-propagation: forward for the outputs, backward for each neuron's δ = ∂E/∂n, then the gradient."""

from typing import NamedTuple

import numpy as np

from nnsim.engine.arrays import Floats
from nnsim.engine.feedforward import losses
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


def trace_batch(network: Network, settings: Settings, inputs: Floats, targets: Floats) -> Trace:
    wiring = network.wiring
    last = wiring.outputs
    n, a = network.forward(inputs)
    blame, delta = np.zeros(a.shape), np.zeros(a.shape)
    if settings.method == "perceptron":
        # Δw = η(t − a)p is descent with this δ: no slope, and nothing passed back.
        delta[last] = a[last] - targets
    elif settings.by_slopes:
        if settings.loss != "cross_entropy":
            blame[last] = losses.blame(settings, a[last], targets)
            delta[last] = wiring.blocks[-1].activation.backward(blame[last], n[last], a[last])
        else:
            delta[last] = losses.cross_entropy_delta(wiring.layers[-1].activation, a[last], targets)
        backward(network, n, a, blame, delta)
    slopes = gradient(network, a, delta)
    if settings.averaged and inputs.shape[1] > 1:
        slopes /= inputs.shape[1]
    return Trace(targets, n, a, blame, delta, slopes)


def backward(network: Network, n: Floats, a: Floats, blame: Floats, delta: Floats) -> None:
    """Given the output layer's δ, fill in the hidden layers': ∂E/∂a = Σ Wᵀδ, then δ = ∂E/∂a · f′(n)."""
    blocks = network.wiring.blocks
    for later, block in zip(blocks[:0:-1], blocks[-2::-1], strict=True):
        blame[later.sources] += later.views(network.parameters)[0].T @ delta[later.neurons]
        own = block.neurons
        delta[own] = block.activation.backward(blame[own], n[own], a[own])


def gradient(network: Network, a: Floats, delta: Floats) -> Floats:
    """∂E/∂W = δpᵀ and ∂E/∂b = δ, summed over the samples."""
    slopes = np.empty_like(network.parameters)
    for block in network.wiring.blocks:
        own = delta[block.neurons]
        slopes[block.weights] = (own @ a[block.sources].T).ravel()
        slopes[block.biases] = own.sum(axis=1)
    return slopes


def errors(network: Network, settings: Settings, n: Floats, a: Floats, targets: Floats) -> Floats:
    """E for each sample, from a forward pass."""
    last, activation = network.wiring.outputs, network.wiring.layers[-1].activation
    return losses.sample_errors(settings, activation, n[last], a[last], targets)


def batch_error(network: Network, settings: Settings, inputs: Floats, targets: Floats) -> float:
    """The E whose slope a trace's gradient is."""
    each = errors(network, settings, *network.forward(inputs), targets)
    return float(each.mean() if settings.averaged else each.sum())
