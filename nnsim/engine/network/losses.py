"""How wrong the outputs are. t is (outputs, samples), and n and a are (..., outputs, samples)."""

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.network.settings import Settings

CROSS_ENTROPY_ACTIVATIONS = ("logsig", "softmax")


def sample_errors(settings: Settings, activation: str, n: Floats, a: Floats, t: Floats) -> Floats:
    """E for each sample: ½Σ(t − a)², or Σ max(0, 1 − t·a), or −Σ t ln a.

    For logsig the last has −Σ (1 − t) ln(1 − a) as well. The logarithms come from n,
    so they stay finite where a rounds to 0 or 1.
    """
    if settings.loss == "squared":
        return (0.5 if settings.halved else 1.0) * np.square(t - a).sum(axis=-2)
    if settings.loss == "hinge":
        return np.maximum(0, 1 - t * a).sum(axis=-2)
    if activation == "softmax":
        below = n - n.max(axis=-2, keepdims=True)
        return (t * (np.log(np.exp(below).sum(axis=-2, keepdims=True)) - below)).sum(axis=-2)
    return (np.maximum(n, 0) - t * n + np.log1p(np.exp(-np.abs(n)))).sum(axis=-2)


def grad_output(settings: Settings, a: Floats, t: Floats) -> Floats:
    """∂E/∂a."""
    if settings.loss == "hinge":
        return np.where(t * a < 1, -t, 0.0)
    return a - t if settings.halved else 2 * (a - t)
