"""Every state of a small network: its energy, where it leads, and where it can end.

A state's number has a bit for each neuron, the first neuron's being the highest; 1 stands for +1.
"""

import numpy as np

from nnsim.engine.core.arrays import Flags, Indexes
from nnsim.engine.core.pixels import INK, Pixels, from_ink
from nnsim.engine.hopfield.hopfield import Hopfield
from nnsim.engine.hopfield.settings import RecallSettings


class StateSpace:
    """At zero temperature. Under random order a transition is one flip, in any order; otherwise one sweep.

    `successors` is (states, choices), and holds a state itself where nothing changes. An attractor lists
    the states that, once entered, are never left. `reaches` is (states, attractors).
    """

    def __init__(self, network: Hopfield, settings: RecallSettings) -> None:
        size = len(network)
        self._bits = 1 << np.arange(size)[::-1]
        self._numbers: Indexes = np.arange(2**size)
        self.states = from_ink(self._numbers[:, None] & self._bits > 0)
        self.energies = network.energy(self.states)
        if settings.update == "random":
            flips = np.where(network.restless(self.states), self._bits, 0)
            self.successors = self._numbers[:, None] ^ flips
        else:
            self.successors = self.number(self._swept(network, settings.group(size)))[:, None]
        self.attractors, self.reaches = self._find_attractors()

    def number(self, values: Pixels) -> Indexes:
        return (values == INK) @ self._bits

    def transitions(self) -> Indexes:
        """(from, to) pairs."""
        sources, choices = np.nonzero(self.successors != self._numbers[:, None])
        return np.stack([sources, self.successors[sources, choices]], axis=1)

    def _swept(self, network: Hopfield, group: int) -> Pixels:
        values = self.states.copy()
        for first in range(0, len(network), group):
            neurons = slice(first, first + group)
            values[:, neurons] = network.decide(network.fields(values, neurons), values[:, neurons])
        return values

    def _find_attractors(self) -> tuple[list[Indexes], Flags]:
        count = len(self._numbers)
        futures = self._spread(np.packbits(np.eye(count, dtype=bool), axis=1), np.bitwise_or)
        sizes = np.bitwise_count(futures).sum(axis=1)
        # A state is in an attractor when nothing in its future has a smaller future.
        unplaced = self._spread(sizes, np.minimum) == sizes
        attractors = []
        while unplaced.any():
            attractors.append(np.flatnonzero(np.unpackbits(futures[unplaced.argmax()], count=count)))
            unplaced[attractors[-1]] = False
        members = np.array([attractor[0] for attractor in attractors])
        return attractors, futures[:, members // 8] & (128 >> members % 8).astype(np.uint8) > 0

    def _spread(self, known: np.ndarray, combine: np.ufunc) -> np.ndarray:
        """Combine what each state knows with what all the states in its future know."""
        while True:
            before = known
            for successors in self.successors.T:
                known = combine(known, known[successors])
            if np.array_equal(known, before):
                return known
