"""Three ways to turn patterns, the rows of a (p, N) array of ±1, into weights."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from nnsim.engine.arrays import Floats, Indexes
from nnsim.engine.feedback.hopfield import Dense, Factored, Pixels
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal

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
        if isinstance(weights, Factored):
            others = values.astype(float) @ weights.duals - weights.duals[neuron] * values[neuron]
            return weights.columns[neuron] * others
        steps = self.increments(np.arange(len(values)), np.array([neuron]))
        return np.array([values @ step[:, 0] for step in steps])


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

    @cached_property
    def novelties(self) -> Floats:
        """For each pattern, the unit vector r along what the earlier ones cannot make, or zero."""
        found = np.zeros(self.patterns.shape)
        for index, pattern in enumerate(self.patterns):
            rest = pattern - (found[:index] @ pattern) @ found[:index]
            if (length := np.linalg.norm(rest)) > 1e-6:
                found[index] = rest / length
        return found

    def increments(self, sources: Indexes, targets: Indexes) -> Iterator[Floats]:
        for novelty in self.novelties:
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
        matrix, batch = np.zeros((size, size)), min(size, STORKEY_BATCH)
        for first in range(0, len(patterns), batch):
            self._add(
                matrix, patterns[first : first + batch].astype(float), self._partners[first : first + batch]
            )
            if abs(self._partners[first : first + batch]).max() > 1e12:
                raise Refusal(_RUNAWAY, count=len(patterns), size=size)
        self.weights = Dense(matrix, symmetric=True)

    @staticmethod
    def _add(matrix: Floats, patterns: Floats, partners: Floats) -> None:
        """Store a few patterns in order, filling in their a. Their products reach the big matrix together."""
        size = len(matrix)
        growth, aged = 1 + 2 / size, np.zeros(patterns.shape)  # each a/N, grown by the later patterns
        for index, (pattern, field) in enumerate(zip(patterns, patterns @ matrix, strict=True)):
            pending = (aged @ pattern) @ patterns + (patterns @ pattern) @ aged
            diagonal = 2 * (patterns * aged).sum(axis=0)
            partners[index] = pattern / 2 - (growth**index * field + pending - diagonal * pattern)
            aged *= growth
            aged[index] = partners[index] / size
        matrix *= growth ** len(patterns)
        matrix += np.vstack([patterns, aged]).T @ np.vstack([aged, patterns])
        np.fill_diagonal(matrix, 0)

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


def _outer(left: Floats | Pixels, right: Floats | Pixels, sources: Indexes, targets: Indexes) -> Floats:
    return np.where(sources[:, None] == targets, 0.0, np.outer(left[sources], right[targets]))


_TOO_LARGE = QT_TRANSLATE_NOOP(
    "Memory",
    "Storkey’s rule needs the whole weight matrix, so its limit is {limit:,} neurons, not {size:,}. "
    "Choose a smaller grid or another rule.",
)
_RUNAWAY = QT_TRANSLATE_NOOP(
    "Memory",
    "Storkey’s weights grow without bound with {count} memories in {size} neurons. "
    "Choose a larger grid or another rule.",
)
