"""A network's error on a batch of samples, and the gradient of that error."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes, scalar
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import losses
from nnsim.engine.network.network import Network, Trace
from nnsim.engine.network.settings import Settings

VALUES_AT_A_TIME = 200_000  # in one forward pass, which bounds the memory
INPUTS_GATHERED = 16_000  # so that they stay in the processor's cache


@dataclass(slots=True)
class Batch:
    """`inputs` is (inputs, samples) and `targets` (outputs, samples)."""

    inputs: Floats
    targets: Floats
    one_hot: bool = False  # each sample's targets are known to add up to 1

    @classmethod
    def of(cls, samples: Samples, rows: Indexes) -> "Batch":
        return cls(samples.inputs.take(rows, 0).T, samples.targets.take(rows, 0).T.copy(), samples.one_hot)


def in_batches(samples: Samples, rows: Indexes, size: int) -> Iterator[Batch]:
    """The rows, `size` at a time. Many batches are gathered at once, which is faster than one by one."""
    full = len(rows) - len(rows) % size
    many = size * max(1, INPUTS_GATHERED // (size * samples.inputs.shape[1]))
    for start in range(0, full, many):
        some = rows[start : min(start + many, full)].reshape(-1, size)
        inputs, targets = samples.inputs.take(some, 0).mT, samples.targets.take(some, 0).mT.copy()
        yield from map(Batch, inputs, targets, repeat(samples.one_hot))
    if full < len(rows):
        yield Batch.of(samples, rows[full:])


def backpropagate(network: Network, settings: Settings, trace: Trace, batch: Batch) -> Floats:
    """∂E/∂parameters, after the forward pass `trace`. It is summed or averaged over the samples."""
    (layer, output), grad, targets = trace.layers[-1], trace.grad, batch.targets
    if settings.searches:
        return grad.parameters  # A search uses no slopes, so they stay 0.
    if settings.method == "perceptron":
        # Δw = η(t − a)p is descent with δ = a − t, in the output layer alone.
        np.subtract(output.a, targets, grad.output.n)
        layer.backward(output, grad.output)
    elif settings.loss == "cross_entropy":
        # The activation's slope cancels, which is why this loss suits it: δ = a − t, or aΣt − t.
        plain = batch.one_hot or layer.activation != "softmax"
        np.subtract(output.a if plain else output.a * targets.sum(axis=0), targets, grad.output.n)
        network.backward(trace)
    else:
        grad.output.a[...] = losses.grad_output(settings, output.a, targets)
        layer.delta(output, grad.output)
        network.backward(trace)
    if settings.averaged and (count := targets.shape[1]) > 1:
        grad.parameters *= scalar(1 / count)
    return grad.parameters


def errors(settings: Settings, trace: Trace, targets: Floats) -> Floats:
    """E for each sample of a forward pass."""
    layer, output = trace.layers[-1]
    return losses.sample_errors(settings, layer.activation, output.n, output.a, targets)


def batch_error(network: Network, settings: Settings, batch: Batch) -> Floats:
    """The E whose slope `backpropagate` finds, for each of the network's parameter sets."""
    each = errors(settings, network.forward(batch.inputs), batch.targets)
    return each.mean(axis=-1) if settings.averaged and each.size else each.sum(axis=-1)


def sets_at_a_time(network: Network, batch: Batch) -> int:
    """How many parameter sets to give to one forward pass."""
    values = len(network.wiring.ids) * batch.inputs.shape[1] + len(network.wiring.present)
    return max(1, VALUES_AT_A_TIME // values)


def row_errors(network: Network, settings: Settings, samples: Samples, rows: Indexes) -> Floats:
    """E for each of these rows of a table, however many they are."""
    each, size = np.empty(len(rows)), max(64, VALUES_AT_A_TIME // len(network.wiring.ids))
    for start in range(0, len(rows), size):
        batch = Batch.of(samples, rows[start : start + size])
        trace = Trace.blank(network.wiring, network.parameters, batch.inputs.shape[1])
        each[start : start + size] = errors(settings, network.forward(batch.inputs, trace), batch.targets)
    return each


def mean_errors(
    network: Network, settings: Settings, samples: Samples, of_training: Floats | None = None
) -> tuple[float, float | None]:
    """The mean error of a sample, over the training rows and over the validation or else the test rows.

    `of_training` is each training row's error, if that is known already.
    """
    if of_training is None:
        of_training = row_errors(network, settings, samples, samples.training)
    watched = samples.validation if len(samples.validation) else samples.testing
    held_out = float(row_errors(network, settings, samples, watched).mean()) if len(watched) else None
    return float(of_training.sum()) / max(len(of_training), 1), held_out
