"""A feed-forward network: ordered layers whose weights and biases are views of one flat vector.

Neurons are numbered through all the layers in order. That `index` moves when the network is edited;
a neuron's `id` never does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Flags, Floats, Indexes
from nnsim.engine.network.activations import ACTIVATIONS, Activation

# The source of a bias, as an id or as an index.
BIAS = -1


@dataclass(frozen=True)
class Layer:
    """Links into a layer come from the `reach` layers before it. The input layer has no activation."""

    ids: tuple[int, ...]
    activation: str = ""
    reach: int = 1


class Link(NamedTuple):
    """A weight, by the ids at its ends. A bias is a link from BIAS."""

    source: int
    target: int


class Block(NamedTuple):
    """Where a layer's neurons and sources lie among all neurons, and its W and b in the flat vector."""

    neurons: slice
    sources: slice
    weights: slice
    biases: slice
    shape: tuple[int, int]
    activation: Activation

    def views(self, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """W, with a row for each neuron, and b, as a column."""
        return vector[self.weights].reshape(self.shape), vector[self.biases, None]


def lay_out(layers: tuple[Layer, ...]) -> tuple[Block, ...]:
    starts = [0, *accumulate(len(layer.ids) for layer in layers)]
    blocks, used = [], 0
    for depth, layer in enumerate(layers[1:], start=1):
        sources = slice(starts[depth - layer.reach], starts[depth])
        rows, columns = len(layer.ids), sources.stop - sources.start
        weights = slice(used, used + rows * columns)
        used = weights.stop + rows
        neurons, biases = slice(starts[depth], starts[depth + 1]), slice(weights.stop, used)
        blocks.append(
            Block(neurons, sources, weights, biases, (rows, columns), ACTIVATIONS[layer.activation])
        )
    return tuple(blocks)


@dataclass(frozen=True, eq=False)
class Wiring:
    """Everything about a network but its numbers. `present` and `frozen` have a flag per parameter."""

    layers: tuple[Layer, ...]
    present: Flags
    frozen: Flags
    next_id: int

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """Block k belongs to layer k + 1."""
        return lay_out(self.layers)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(layer.ids) for layer in self.layers)

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return tuple(each for layer in self.layers for each in layer.ids)

    @cached_property
    def index(self) -> dict[int, int]:
        return {each: index for index, each in enumerate(self.ids)}

    @cached_property
    def depths(self) -> Indexes:
        """The layer of each neuron."""
        return np.repeat(np.arange(len(self.layers)), self.sizes)

    @cached_property
    def ends(self) -> tuple[Indexes, Indexes]:
        """The index of each parameter's source and of its target."""
        sources, targets = np.full((2, len(self.present)), BIAS)
        for block in self.blocks:
            block.views(sources)[0][:] = np.r_[block.sources]
            for view in block.views(targets):
                view[:] = np.r_[block.neurons][:, None]
        return sources, targets

    @cached_property
    def learns(self) -> Floats:
        """1 for each parameter that training may change, else 0."""
        return 1.0 * (self.present & ~self.frozen)

    @cached_property
    def held(self) -> Indexes:
        return np.flatnonzero(self.learns == 0)

    @cached_property
    def decays(self) -> Floats:
        """1 for each weight and 0 for each bias."""
        return 1.0 * (self.ends[0] != BIAS)

    @property
    def outputs(self) -> slice:
        return self.blocks[-1].neurons

    def place(self, neuron: int) -> tuple[int, int]:
        """The layer of the neuron with this id, and its rank within it."""
        index = self.index[neuron]
        depth = int(self.depths[index])
        return depth, index - sum(self.sizes[:depth])

    def slot(self, link: Link) -> int | None:
        """Where a link's weight is in the flat vector, or None if there is no such link."""
        if link.target not in self.index or (link.source != BIAS and link.source not in self.index):
            return None
        depth, rank = self.place(link.target)
        if depth == 0:
            return None
        block = self.blocks[depth - 1]
        if link.source == BIAS:
            return block.biases.start + rank
        column = self.index[link.source] - block.sources.start
        slot = block.weights.start + rank * block.shape[1] + column
        return slot if 0 <= column < block.shape[1] and self.present[slot] else None

    def downstream(self, neurons: Sequence[int]) -> Flags:
        """A flag for each parameter: whether it is a link on some path that starts at one of `neurons`."""
        sources, targets = self.ends
        reached = np.zeros(len(self.ids) + 1, dtype=bool)  # The spare last flag answers for BIAS.
        reached[neurons] = True
        for _ in self.blocks:
            reached[targets[reached[sources] & self.present]] = True
        return reached[sources] & self.present

    def link(self, slot: int) -> Link:
        source, target = (end[slot] for end in self.ends)
        return Link(BIAS if source == BIAS else self.ids[source], self.ids[target])


@dataclass(frozen=True, eq=False)
class Network:
    """An absent link's parameter is always 0."""

    wiring: Wiring
    parameters: Floats

    def forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        """n = Wp + b and a = f(n), layer by layer.

        `inputs` is (inputs, samples). Returns n and a of every neuron, each (neurons, samples).
        """
        n, a = np.empty((2, len(self.wiring.ids), inputs.shape[1]), self.parameters.dtype)
        n[: len(inputs)], a[: len(inputs)] = 0, inputs
        for block in self.wiring.blocks:
            weights, biases = block.views(self.parameters)
            sums = np.add(weights.dot(a[block.sources]), biases, out=n[block.neurons])
            block.activation.apply(sums, a[block.neurons])
        return n, a

    def predict(self, inputs: Floats) -> Floats:
        """The outputs, (outputs, samples)."""
        return self.forward(inputs)[1][self.wiring.outputs]
