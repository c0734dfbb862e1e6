"""Activation functions a = f(n), each beside its slope. Arrays are (neurons, samples)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnsim.engine.arrays import Floats


@dataclass(frozen=True)
class Activation:
    """`slope(n, a)` is f′(n), and the outputs lie between `low` and `high`."""

    apply: Callable[[Floats], Floats]
    slope: Callable[[Floats, Floats], Floats]
    low: float = 0.0
    high: float = 1.0

    def backward(self, blame: Floats, n: Floats, a: Floats) -> Floats:
        """δ = ∂E/∂n, from blame = ∂E/∂a."""
        return blame * self.slope(n, a)


class Softmax(Activation):
    def backward(self, blame: Floats, n: Floats, a: Floats) -> Floats:
        """Each output depends on every sum in the layer: δᵢ = aᵢ(∂E/∂aᵢ − Σⱼ aⱼ ∂E/∂aⱼ)."""
        return a * (blame - (blame * a).sum(axis=0))


def logsig(n: Floats) -> Floats:
    """1 / (1 + e⁻ⁿ). The cap stops e⁻ⁿ overflowing."""
    return 1.0 / (1.0 + np.exp(np.minimum(-n, 700.0)))


def softmax(n: Floats) -> Floats:
    """eⁿ / Σeⁿ. Taking away the largest n changes nothing, and stops eⁿ overflowing."""
    powers = np.exp(n - np.maximum.reduce(n))
    return powers / np.add.reduce(powers)


ACTIVATIONS = {
    "hardlim": Activation(lambda n: np.where(n >= 0, 1.0, 0.0), lambda n, a: np.zeros_like(n)),
    "hardlims": Activation(lambda n: np.where(n >= 0, 1.0, -1.0), lambda n, a: np.zeros_like(n), low=-1.0),
    "purelin": Activation(lambda n: n, lambda n, a: np.ones_like(n), low=-math.inf, high=math.inf),
    "satlin": Activation(lambda n: np.clip(n, 0.0, 1.0), lambda n, a: 1.0 * ((n > 0) & (n < 1))),
    "logsig": Activation(logsig, lambda n, a: a * (1.0 - a)),
    "tansig": Activation(np.tanh, lambda n, a: 1.0 - a * a, low=-1.0),
    "ReLU": Activation(lambda n: np.maximum(n, 0.0), lambda n, a: 1.0 * (n > 0), high=math.inf),
    "softmax": Softmax(softmax, lambda n, a: a * (1.0 - a)),
}

# Each step function, with the smooth one that has the same range.
STEPS = {"hardlim": "logsig", "hardlims": "tansig"}
