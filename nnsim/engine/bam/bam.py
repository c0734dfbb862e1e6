"""A bidirectional associative memory: two layers, linked both ways by one matrix W.

    b = sgn(aW)        a = sgn(Wb)        E = −aᵀWb

No neuron is linked to its own layer, so a whole layer can update at once and the energy still falls.
With the pairs as the rows of X and Y, the matrix is kept as factors: W = XᵀU + VᵀY.
"""

from dataclasses import dataclass

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.hopfield.hopfield import Neurons

LEFT, RIGHT = 0, 1
TIE = 1e-7
MARGIN = 0.6  # the field that every stored bit should get, as a share of what a lone pair would give it
MOST_CORRECTIONS = 100
CORRECTION_BUDGET = 2e9  # multiplications, so that pairs which cannot be held are given up on quickly


@dataclass(frozen=True, eq=False)
class Bam:
    """`factors` holds [X; V] for the left and [U; Y] for the right, each (2p, neurons)."""

    factors: tuple[Floats, Floats]

    def fields(self, side: int, sent: Pixels | Floats) -> Floats:
        """On `side`, from the other side's values: one state, or a row for each of several."""
        return sent @ self.factors[1 - side].T @ self.factors[side]

    def answer(self, side: int, sent: Pixels, present: Pixels) -> Pixels:
        """A zero field keeps a neuron as it is."""
        fields = self.fields(side, sent)
        return np.where(abs(fields) > TIE, np.sign(fields), present).astype(np.int8)

    def energy(self, left: Pixels, right: Pixels) -> float:
        return -float(self.fields(RIGHT, left) @ right) + 0.0

    def block(self, left: Neurons, right: Neurons) -> Floats:
        return self.factors[LEFT][:, left].T @ self.factors[RIGHT][:, right]

    def pulls(self, side: int, neuron: int, sent: Pixels) -> Floats:
        """Each pair's share of one neuron's field."""
        return (self.factors[1 - side] @ sent * self.factors[side][:, neuron]).reshape(2, -1).sum(axis=0)


def kosko(x: Floats, y: Floats) -> Bam:
    """W = XᵀY, the sum of the pairs' outer products."""
    return _of(x, y, y, np.zeros_like(x))


def decorrelated(x: Floats, y: Floats) -> Bam:
    """Kosko's rule on patterns made orthogonal, then corrected until every stored bit has a margin.

    A pseudo-inverse for each direction would hold the pairs too, but two matrices have no energy.
    """
    (count, n), m = x.shape, y.shape[1]
    x_root, y_root = _inverse_root(x @ x.T), _inverse_root(y @ y.T)
    u, v = x_root @ y_root @ y, np.zeros_like(x)
    lone = np.sqrt(n / m)  # the field that a lone pair would give on the right; on the left, its reciprocal
    affordable = CORRECTION_BUDGET / (16 * count**2 * (n + m) + 1)
    best, fewest = _of(x, y, u, v), np.inf
    for _ in range(int(np.clip(affordable, 3, MOST_CORRECTIONS))):
        bam = _of(x, y, u, v)
        forward, backward = y * bam.fields(RIGHT, x) / lone, x * bam.fields(LEFT, y) * lone
        weakest = np.minimum(forward.min(axis=1), backward.min(axis=1))
        if (weakest > MARGIN / 2).all():
            return bam
        if (lost := int(np.count_nonzero(weakest <= TIE))) <= fewest:
            best, fewest = bam, lost
        u = u + x_root @ x_root @ (y * lone * np.maximum(0, MARGIN - forward))
        backward = x * _of(x, y, u, v).fields(LEFT, y) * lone
        v = v + y_root @ y_root @ (x / lone * np.maximum(0, MARGIN - backward))
    return best


def _of(x: Floats, y: Floats, u: Floats, v: Floats) -> Bam:
    return Bam((np.vstack([x, v]), np.vstack([u, y])))


def _inverse_root(gram: Floats) -> Floats:
    """G^(−½), leaving out the directions that repeated patterns make empty."""
    sizes, directions = np.linalg.eigh(gram)
    kept = sizes > 1e-9 * sizes.max(initial=0)
    return directions[:, kept] / np.sqrt(sizes[kept]) @ directions[:, kept].T
