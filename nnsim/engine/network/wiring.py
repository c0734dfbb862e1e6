"""Where each neuron, link and parameter of a network lies.

Neurons are numbered through all the layers in order. That `index` moves when the network is edited;
a neuron's `id` never does. A parameter's `slot` is its place in the one flat vector that holds them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Flags, Floats, Indexes
from nnsim.engine.network.layers.layer import NO_LINK, Layer

# The source of a bias, as an id or as an index.
BIAS = -1


class Link(NamedTuple):
    """A weight, by the ids at its ends. A bias is a link from BIAS."""

    source: int
    target: int


class LinkIndexes(NamedTuple):
    """Parallel arrays with an entry for each link: the indexes of its ends, and its parameter's slot."""

    sources: Indexes
    targets: Indexes
    slots: Indexes

    def only(self, kept: Flags) -> "LinkIndexes":
        places = np.flatnonzero(kept)
        return LinkIndexes(*(column[places] for column in self))


@dataclass(frozen=True)
class Block:
    """Where a layer's neurons and sources lie among all neurons, and its parameters in the flat vector."""

    layer: Layer
    neurons: slice
    sources: slice
    spans: tuple[slice, ...]
    shapes: tuple[tuple[int, ...], ...]

    @property
    def shape(self) -> tuple[int, int]:
        """(neurons, sources)."""
        return len(self.layer.ids), self.sources.stop - self.sources.start

    def views(self, vector: np.ndarray) -> tuple[np.ndarray, ...]:
        """The layer's arrays, such as W and b, within a flat vector or within each of a stack of them."""
        sets = vector.shape[:-1]
        pairs = zip(self.spans, self.shapes, strict=True)
        return tuple([vector[..., span].reshape(sets + shape) for span, shape in pairs])

    def by_link(self, vector: np.ndarray) -> np.ndarray:
        """Each link's entry in a flat vector, or else 0: (neurons, sources + 1), with the biases last."""
        return np.where(self.slots == NO_LINK, vector.dtype.type(0), vector[self.slots])

    @cached_property
    def slots(self) -> Indexes:
        """The slot of each link, or NO_LINK: (neurons, sources + 1), with the biases last."""
        return self.layer.links(self.views(np.arange(self.spans[-1].stop)), self.shape[1])


def lay_out(layers: Sequence[Layer]) -> tuple[Block, ...]:
    starts = [0, *accumulate(len(layer.ids) for layer in layers)]
    blocks, used = [], 0
    for depth, layer in enumerate(layers[1:], start=1):
        neurons, sources = (
            slice(*starts[depth : depth + 2]),
            slice(starts[depth - layer.reach], starts[depth]),
        )
        shapes = layer.shapes(sources.stop - sources.start)
        spans = tuple(slice(*ends) for ends in pairwise(accumulate(map(prod, shapes), initial=used)))
        blocks.append(Block(layer, neurons, sources, spans, shapes))
        used = spans[-1].stop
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
    def skips(self) -> bool:
        """Whether any link passes over a layer."""
        return any(layer.reach > 1 for layer in self.layers)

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
    def links(self) -> LinkIndexes:
        """Every link that is present, neuron by neuron, with each neuron's bias last."""
        parts = []
        for block in self.blocks:
            used = (block.slots != NO_LINK) & self.present[block.slots]
            ends = np.meshgrid(np.r_[block.sources, BIAS], np.r_[block.neurons], copy=False)
            parts.append([each[used] for each in (*ends, block.slots)])
        return LinkIndexes(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def ends(self) -> tuple[Indexes, Indexes]:
        """The index of each parameter's source and of its target. A shared one has those of its last link."""
        sources, targets = np.full((2, len(self.present) + 1), BIAS)  # The spare last place takes NO_LINK.
        for block in self.blocks:
            sources[block.slots] = np.r_[block.sources, BIAS]
            targets[block.slots] = np.r_[block.neurons][:, None]
        return sources[:-1], targets[:-1]

    @cached_property
    def weight_slots(self) -> Indexes:
        """Those of the links that are present, but for the biases."""
        return np.flatnonzero(self.present & (self.ends[0] != BIAS))

    @cached_property
    def skipping_slots(self) -> Indexes:
        """Those of the links that pass over a layer."""
        sources, targets = (self.depths[end[self.weight_slots]] for end in self.ends)
        return self.weight_slots[targets - sources > 1]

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

    @cached_property
    def feeds_every_output(self) -> bool:
        """Whether some path of links leads to each output from an input."""
        fed = self.links.targets[self.downstream(range(self.sizes[0]))[self.links.slots]]
        return bool(np.bincount(fed, minlength=len(self.ids))[self.outputs].all())

    @property
    def outputs(self) -> slice:
        return self.blocks[-1].neurons

    def place(self, neuron: int) -> tuple[int, int]:
        """The layer of the neuron with this id, and its rank within it."""
        index = self.index[neuron]
        depth = int(self.depths[index])
        return depth, index - sum(self.sizes[:depth])

    def slot(self, link: tuple[int, int]) -> int | None:
        """Where a link's weight is in the flat vector, or None if there is no such link."""
        source, target = link
        if target not in self.index or (source != BIAS and source not in self.index):
            return None
        depth, rank = self.place(target)
        if depth == 0:
            return None
        block = self.blocks[depth - 1]
        if source != BIAS and not block.sources.start <= self.index[source] < block.sources.stop:
            return None
        column = -1 if source == BIAS else self.index[source] - block.sources.start
        slot = int(block.slots[rank, column])
        return slot if slot != NO_LINK and self.present[slot] else None

    def downstream(self, neurons: Sequence[int]) -> Flags:
        """A flag for each parameter: whether it is a link on some path that starts at one of `neurons`."""
        sources, targets, slots = self.links
        reached = np.zeros(len(self.ids) + 1, dtype=bool)  # The spare last flag answers for BIAS.
        reached[neurons] = True
        for _ in self.blocks:
            reached[targets[reached[sources]]] = True
        return np.bincount(slots[reached[sources]], minlength=len(self.present)) > 0

    def link(self, slot: int) -> Link:
        source, target = (end[slot] for end in self.ends)
        return Link(BIAS if source == BIAS else self.ids[source], self.ids[target])
