"""Activation functions a = f(n), each beside its slope. Arrays are (neurons, samples)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnsim.engine.core.arrays import Floats, ones

ONE = np.array(1.0)  # numpy works with an array sooner than with a float


@dataclass(frozen=True)
class Activation:
    """`apply(n, out=None)` is f(n) and `slope(n, a)` is f′(n). The outputs lie between `low` and `high`."""

    apply: Callable[..., Floats]
    slope: Callable[[Floats, Floats], Floats]
    low: float = 0.0
    high: float = 1.0

    def backward(self, grad_output: Floats, n: Floats, a: Floats, out: Floats | None = None) -> Floats:
        """δ = ∂E/∂n, from blame = ∂E/∂a."""
        return np.multiply(grad_output, self.slope(n, a), out)


class Softmax(Activation):
    def backward(self, grad_output: Floats, n: Floats, a: Floats, out: Floats | None = None) -> Floats:
        """Each output depends on every sum in the layer: δᵢ = aᵢ(∂E/∂aᵢ − Σⱼ aⱼ ∂E/∂aⱼ)."""
        return np.multiply(a, grad_output - (grad_output * a).sum(axis=0), out)


def hardlim(n: Floats, out: Floats | None = None) -> Floats:
    return np.heaviside(n, 1.0, out)


def hardlims(n: Floats, out: Floats | None = None) -> Floats:
    return np.subtract(2 * hardlim(n), 1.0, out)


def logsig(n: Floats, out: Floats | None = None) -> Floats:
    """1 / (1 + e⁻ⁿ). The cap stops e⁻ⁿ overflowing."""
    return np.reciprocal(ONE + np.exp(np.minimum(-n, 700.0)), out)


def softmax(n: Floats, out: Floats | None = None) -> Floats:
    """eⁿ / Σeⁿ. Where eⁿ might overflow the largest n is taken away, which changes nothing."""
    powers = np.exp(n if np.vdot(n, n) < 500**2 else n - n.max(axis=0), out)
    powers /= ones(len(powers)).dot(powers)
    return powers


ACTIVATIONS = {
    "hardlim": Activation(hardlim, lambda n, a: np.zeros_like(n)),
    "hardlims": Activation(hardlims, lambda n, a: np.zeros_like(n), low=-1.0),
    "purelin": Activation(np.positive, lambda n, a: np.ones_like(n), low=-math.inf, high=math.inf),
    "satlin": Activation(lambda n, out=None: n.clip(0.0, 1.0, out), lambda n, a: 1.0 * ((n > 0) & (n < 1))),
    "logsig": Activation(logsig, lambda n, a: a * (ONE - a)),
    "tansig": Activation(np.tanh, lambda n, a: ONE - a * a, low=-1.0),
    "ReLU": Activation(
        lambda n, out=None: np.maximum(n, 0.0, out=out), lambda n, a: 1.0 * (n > 0), high=math.inf
    ),
    "softmax": Softmax(softmax, lambda n, a: a * (1.0 - a)),
}

# Each step function, with the smooth one that has the same range.
STEPS = {"hardlim": "logsig", "hardlims": "tansig"}
