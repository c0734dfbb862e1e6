"""Three ways to turn patterns, the rows of a (p, N) array of ±1, into weights."""

from collections.abc import Iterator
from itertools import accumulate, islice

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.hopfield.hopfield import Dense, Factored

MOST_DENSE = 4096
STORKEY_BATCH = 64


class Storage:
    """`weights` holds all the patterns. The rest says what each pattern had to do with it."""

    weights: Factored | Dense

    def increments(self, sources: Indexes, targets: Indexes) -> Iterator[Floats]:
        """What each pattern in turn adds to one block of W."""
        raise NotImplementedError

    def stage(self, stored: int, neurons: Indexes) -> tuple[Floats, Floats]:
        """Among these neurons: what pattern number `stored` added, and W once it had."""
        step: Floats = np.zeros((len(neurons), len(neurons)))
        matrix = step
        for step in islice(self.increments(neurons, neurons), stored):
            matrix = matrix + step
        return step, matrix

    def pulls(self, neuron: int, values: Pixels) -> Floats:
        """Each pattern's share of Σᵢ w_ij vᵢ at one neuron."""
        weights = self.weights
        assert isinstance(weights, Factored)
        others = values.astype(float) @ weights.duals - weights.duals[neuron] * values[neuron]
        return weights.columns[neuron] * others


class Hebb(Storage):
    """W = Σ x xᵀ / N, or without the N for whole numbers."""

    def __init__(self, patterns: Pixels, whole: bool = False) -> None:
        self.patterns = patterns
        self.divisor = 1 if whole else patterns.shape[1]
        columns = np.ascontiguousarray(patterns.T, dtype=float)
        self.weights = Factored(columns, columns / self.divisor)

    def increments(self, sources: Indexes, targets: Indexes) -> Iterator[Floats]:
        for pattern in self.patterns:
            yield _outer(pattern, pattern, sources, targets) / self.divisor


class Projection(Storage):
    """W = Xᵀ(XXᵀ)⁺X, which projects a state onto the span of the patterns."""

    def __init__(self, patterns: Pixels) -> None:
        self.patterns = patterns
        columns = np.ascontiguousarray(patterns.T, dtype=float)
        inverse = np.linalg.pinv(columns.T @ columns, rcond=1e-11, hermitian=True)
        self.weights = Factored(columns, columns @ inverse)
        self._novelties, self._known = np.zeros(patterns.shape), 0  # Each is worked out when it is wanted.

    def novelties(self, count: int) -> Floats:
        """For the first patterns, the unit vector r along what the earlier ones cannot make, or zero."""
        found = self._novelties
        for index in range(self._known, count):
            rest = self.patterns[index] - (found[:index] @ self.patterns[index]) @ found[:index]
            if (length := np.linalg.norm(rest)) > 1e-6:
                found[index] = rest / length
            self._known = index + 1
        return found[:count]

    def increments(self, sources: Indexes, targets: Indexes) -> Iterator[Floats]:
        for index in range(len(self.patterns)):
            novelty = self.novelties(index + 1)[index]
            yield _outer(novelty, novelty, sources, targets)


class Storkey(Storage):
    """w_ij += (x_i x_j − x_i h_ji − h_ij x_j) / N, where h_ij = Σ w_ik x_k over k ≠ i, j.

    With h = Wx and a = x/2 − h, that is W += (x aᵀ + a xᵀ + 2W) / N.
    """

    def __init__(self, patterns: Pixels) -> None:
        self.patterns, size = patterns, patterns.shape[1]
        if size > MOST_DENSE:
            raise Refusal(_TOO_LARGE, limit=MOST_DENSE, size=size)
        self._partners = np.zeros(patterns.shape)
        self.weights = self._factored() if 2 * len(patterns) < size else self._dense()

    def _factored(self) -> Factored:
        """Two factors for each pattern, which is less than the whole matrix."""
        patterns = self.patterns.astype(float)
        aged, diagonal = np.zeros(patterns.shape), np.zeros(patterns.shape[1])
        for first in range(0, len(patterns), STORKEY_BATCH):
            batch, done = slice(first, first + STORKEY_BATCH), slice(first)
            fields = _spread(patterns[batch], patterns[done], aged[done]) - diagonal * patterns[batch]
            aged[batch], growth = self._learn(batch, fields)
            aged[done] *= growth
            diagonal = growth * diagonal + 2 * (patterns[batch] * aged[batch]).sum(axis=0)
        return Factored(np.hstack([patterns.T, aged.T]), np.hstack([aged.T, patterns.T]))

    def _dense(self) -> Dense:
        size = self.patterns.shape[1]
        matrix, count = np.zeros((size, size)), min(size, STORKEY_BATCH)
        for first in range(0, len(self.patterns), count):
            batch = slice(first, first + count)
            patterns = self.patterns[batch].astype(float)
            aged, growth = self._learn(batch, patterns @ matrix)
            matrix *= growth
            matrix += np.vstack([patterns, aged]).T @ np.vstack([aged, patterns])
            np.fill_diagonal(matrix, 0)
        return Dense(matrix, symmetric=True)

    def _learn(self, batch: slice, fields: Floats) -> tuple[Floats, float]:
        """Find the a of a few patterns in order, from their `fields` under the weights before them.

        Returns each a/N as grown by the rest of the batch, and how much the earlier weights grow.
        """
        patterns, partners = self.patterns[batch].astype(float), self._partners[batch]
        size = patterns.shape[1]
        growth, aged, diagonal = 1 + 2 / size, np.zeros(patterns.shape), np.zeros(size)
        for index, (pattern, field) in enumerate(zip(patterns, fields, strict=True)):
            pending = _spread(pattern, patterns[:index], aged[:index]) - diagonal * pattern
            partners[index] = pattern / 2 - (growth**index * field + pending)
            aged[:index] *= growth
            aged[index] = partners[index] / size
            diagonal = growth * diagonal + 2 * pattern * aged[index]
        if abs(partners).max() > 1e12:
            raise Refusal(_RUNAWAY, count=len(self.patterns), size=size)
        return aged, growth ** len(patterns)

    def pulls(self, neuron: int, values: Pixels) -> Floats:
        """The recurrence of `increments`, on each step's product with the other neurons' values."""
        others, size = np.where(np.arange(len(values)) == neuron, 0.0, values), len(values)
        x, a = self.patterns, self._partners
        pairs = np.einsum("ij,j", x, others) * a[:, neuron] + (a @ others) * x[:, neuron]
        totals = accumulate(pairs, lambda total, pair: total + (pair + 2 * total) / size, initial=0.0)
        return np.diff(list(totals))

    def increments(self, sources: Indexes, targets: Indexes) -> Iterator[Floats]:
        block = np.zeros((len(sources), len(targets)))
        for pattern, partner in zip(self.patterns, self._partners, strict=True):
            pair = _outer(pattern, partner, sources, targets) + _outer(partner, pattern, sources, targets)
            step = (pair + 2 * block) / len(pattern)
            block += step
            yield step


def store(patterns: Pixels, rule: str, whole: bool = False) -> Storage:
    if rule == "hebb":
        return Hebb(patterns, whole)
    return Storkey(patterns) if rule == "storkey" else Projection(patterns)


def _spread(values: Floats, patterns: Floats, partners: Floats) -> Floats:
    """v Σ (x aᵀ + a xᵀ), over the rows x and a."""
    return (values @ partners.T) @ patterns + (values @ patterns.T) @ partners


def _outer(left: Floats | Pixels, right: Floats | Pixels, sources: Indexes, targets: Indexes) -> Floats:
    return np.where(sources[:, None] == targets, 0.0, np.outer(left[sources], right[targets]))


_TOO_LARGE = Message(
    "Memory",
    "The limit for Storkey’s rule is {limit:,} neurons, not {size:,}. Choose a smaller grid or another rule.",
)
_RUNAWAY = Message(
    "Memory",
    "Storkey’s weights grow without bound with {count} memories in {size} neurons. "
    "Choose a larger grid or another rule.",
)
