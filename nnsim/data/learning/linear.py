"""The linear model that a network has to beat: ridge regression for an amount, and LDA for classes."""

from dataclasses import dataclass

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.engine.core.arrays import Floats

PENALTIES = 10.0 ** np.arange(-6, 4.5, 0.5)
MOST_WORK = 4e9  # rows × inputs². Past it, the model is fitted on a sample of the rows.
FEWEST_SAMPLED = 1_000


@dataclass(frozen=True, eq=False)
class LinearModel:
    """a = Wp + b, with outputs that are read as the network's are."""

    weights: Floats
    biases: Floats

    def predict(self, inputs: Floats) -> Floats:
        """(outputs, rows), from inputs that are (inputs, rows)."""
        return self.weights @ inputs + self.biases[:, None]


def fit_linear(data: Dataset) -> LinearModel:
    most = max(FEWEST_SAMPLED, int(MOST_WORK / data.inputs.shape[1] ** 2))
    rows = np.sort(np.random.default_rng(0).permutation(data.training)[:most])
    inputs, preparation = data.inputs[rows], data.preparation
    parts = [
        (discriminant if target.classes else ridge)(inputs, data.targets[rows, span])
        for target, span in zip(preparation.targets, preparation.spans, strict=True)
    ]
    return LinearModel(
        np.vstack([each.weights for each in parts]), np.hstack([each.biases for each in parts])
    )


def ridge(x: Floats, t: Floats) -> LinearModel:
    """Minimise Σ(t − a)² + λΣw², with the λ whose error is least when each row in turn is left out.

    `x` is (rows, inputs) and `t` is (rows, 1).
    """
    u, s, vt = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    y = t[:, 0] - t.mean()
    along, squares = u.T @ y, u**2

    def left_out_error(penalty: float) -> float:
        kept = s**2 / (s**2 + penalty)
        leverage = squares @ kept + 1 / len(y)
        return float(np.mean(((y - u @ (kept * along)) / np.maximum(1 - leverage, 1e-12)) ** 2))

    weights = (s / (s**2 + min(PENALTIES, key=left_out_error)) * along) @ vt
    return LinearModel(weights[None], t.mean(axis=0) - weights @ x.mean(axis=0))


def discriminant(x: Floats, t: Floats) -> LinearModel:
    """Linear discriminant analysis: a = μᵀΣ⁻¹p − ½μᵀΣ⁻¹μ + ln(share), for each class with mean μ.

    Σ is the covariance within classes. It is shrunk towards a sphere, the more so the fewer rows there
    are for each input. `t` has a 0/1 column for each class, or of two classes for the second alone.
    """
    members = np.c_[1 - t, t] if t.shape[1] == 1 else t
    counts = members.sum(axis=0)
    means = members.T @ x / np.maximum(counts, 1)[:, None]
    _, s, vt = np.linalg.svd((x - members @ means) / np.sqrt(len(x)), full_matrices=False)
    shrinkage = x.shape[1] / (x.shape[1] + len(x))
    sphere = shrinkage * np.sum(s**2) / x.shape[1] + 1e-9
    along = means @ vt.T
    weights = along / ((1 - shrinkage) * s**2 + sphere) @ vt + (means - along @ vt) / sphere
    with np.errstate(divide="ignore"):  # A class with no training rows is never chosen.
        biases = np.log(counts / len(x)) - np.sum(weights * means, axis=1) / 2
    if t.shape[1] == 1:  # A lone output says yes from 0.5.
        return LinearModel(weights[1:] - weights[:1], biases[1:] - biases[:1] + 0.5)
    return LinearModel(weights, biases)
