"""How good a network's answers were, on rows that it did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.engine.arrays import Indexes
from nnsim.engine.feedforward.network import Network


@dataclass(frozen=True, eq=False)
class Score:
    """An entry for each of `rows`: indexes of `classes` or, with no classes, amounts in their own units.

    `guessed` is what always guessing the training rows' commonest class, or their mean, would say.
    `folds` holds the figure of each fold of a cross-validation.
    """

    classes: tuple[str, ...]
    rows: Indexes
    actual: np.ndarray
    predicted: np.ndarray
    guessed: np.ndarray
    folds: tuple[float, ...] = ()

    @classmethod
    def of(cls, network: Network, data: Dataset, samples: Indexes) -> "Score":
        """Rebuilt inputs are scored as one long list of amounts."""
        preparation, rows = data.preparation, data.rows[samples]
        outputs, learnt = network.predict(data.inputs[samples].T), data.targets[data.training]
        if not preparation.target:
            guessed = np.tile(learnt.mean(axis=0), len(rows))
            return cls(
                (), rows.repeat(len(outputs)), data.targets[samples].ravel(), outputs.T.ravel(), guessed
            )
        guess = preparation.answers(learnt.mean(axis=0)[:, None])
        actual = preparation.answers(data.targets[samples].T)
        return cls(preparation.classes, rows, actual, preparation.answers(outputs), guess.repeat(len(rows)))

    @classmethod
    def pooled(cls, folds: Sequence["Score"]) -> "Score":
        parts = (np.concatenate([getattr(each, name) for each in folds]) for name in _PER_ROW)
        return replace(cls(folds[0].classes, *parts), folds=tuple(each.figure for each in folds))  # type: ignore[arg-type]

    def _figure(self, answers: np.ndarray) -> float:
        if self.classes:
            return float(np.mean(answers == self.actual))
        variance = float(self.actual.var())
        return 1 - float(np.mean((answers - self.actual) ** 2)) / variance if variance else 0.0

    @property
    def figure(self) -> float:
        """The accuracy, or R² = 1 − Σ(t − a)² / Σ(t − t̄)²."""
        return self._figure(self.predicted)

    @property
    def baseline(self) -> float:
        return self._figure(self.guessed)

    @property
    def spread(self) -> float:
        """The standard deviation of the folds' figures."""
        return float(np.std(self.folds, ddof=1))

    @property
    def squared_error(self) -> float:
        return float(np.mean((self.predicted - self.actual) ** 2))

    @cached_property
    def confusion(self) -> Indexes:
        """Counts, with a row for each actual class and a column for each predicted one."""
        size = len(self.classes)
        return np.bincount(self.actual * size + self.predicted, minlength=size**2).reshape(size, size)

    def rows_in(self, actual: int, predicted: int) -> Indexes:
        return np.sort(self.rows[(self.actual == actual) & (self.predicted == predicted)])

    def sensitivity(self, positive: int) -> float | None:
        """The share of a class's rows that were found. None if it has no rows."""
        return _share(self.predicted[self.actual == positive] == positive)

    def specificity(self, positive: int) -> float | None:
        """The share of the other rows that were not taken for it."""
        return _share(self.predicted[self.actual != positive] != positive)


_PER_ROW = ("rows", "actual", "predicted", "guessed")


def _share(flags: np.ndarray) -> float | None:
    return float(flags.mean()) if len(flags) else None


def principal_components_error(data: Dataset, samples: Indexes, count: int) -> float:
    """The mean squared error left by the best linear code of `count` numbers for the training rows."""
    mean, axes = data.principal_axes
    offsets = data.inputs[samples] - mean
    return float(np.mean((offsets @ axes[:, :count] @ axes[:, :count].T - offsets) ** 2))
