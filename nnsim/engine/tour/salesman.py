"""A continuous Hopfield network for round trips. V[x, i] is how far city x is at stop i.

    E = L + P        L = ½ Σ d_xy V_xi (V_y,i−1 + V_y,i+1)
    P = λ/2 [Σ_x (Σ_i V_xi − 1)² + Σ_i (Σ_x V_xi − 1)² + Σ V_xi (1 − V_xi)]

For a valid tour L is its length and P is 0. Both methods move `cells`, an (n, n) array.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.tour.cities import Cities

MOST_SWEEPS = 1000
FROZEN = 0.002  # a temperature, in the map's unit

_LIMITS = {
    "penalty": (Message("Tour", "The penalty must be from {low} to {high}."), 0.01, 100),
    "temperature": (Message("Tour", "The temperature must be from {low} to {high}."), 0.01, 10),
    "cooling": (Message("Tour", "The cooling factor must be from {low} to {high}."), 0.1, 1),
    "softness": (Message("Tour", "The softness must be from {low} to {high}."), 0.01, 10),
    "seed": (Message("Tour", "The seed must be from {low} to {high:,}."), 0, 10**9),
}


@dataclass(frozen=True)
class TourSettings:
    """`penalty`, `temperature` and `softness` are multiples of the map's unit."""

    method: Literal["annealing", "hopfield-tank"] = "annealing"
    penalty: float = 1.0
    temperature: float = 0.3
    cooling: float = 0.98  # multiplies the temperature after each sweep
    softness: float = 0.1  # u₀
    seed: int = 0

    def __post_init__(self) -> None:
        for field, (message, low, high) in _LIMITS.items():
            if not low <= getattr(self, field) <= high:
                raise Refusal(message, low=low, high=high)


class Faults(NamedTuple):
    """The three sums in the penalty."""

    cities: float
    stops: float
    doubt: float


def faults(v: Floats) -> Faults:
    rows, columns = (float(((v.sum(axis) - 1) ** 2).sum()) for axis in (1, 0))
    return Faults(rows, columns, float((v * (1 - v)).sum()))


def beside(v: Floats) -> Floats:
    """V_y,i−1 + V_y,i+1: how far city y is next to stop i."""
    ring = np.concatenate([v[..., -1:], v, v[..., :1]], axis=-1)
    return ring[..., :-2] + ring[..., 2:]


def roads(v: Floats) -> Floats:
    """(n, n): how far each two cities follow one another."""
    return v @ beside(v).T


def route(v: Floats) -> list[int] | None:
    """The cities stop by stop, if just one neuron is above ½ in each row and column. Nothing is repaired."""
    on = v > 0.5
    valid = len(v) and (on.sum(axis=0) == 1).all() and (on.sum(axis=1) == 1).all()
    return on.argmax(axis=0).tolist() if valid else None


class TourNetwork:
    updates_per_sweep: int  # updates in a sweep
    strength = 1.0  # of the usual penalty, in the map's unit

    def __init__(self, cities: Cities, settings: TourSettings) -> None:
        self.cities, self.settings, self.size = cities, settings, len(cities)
        self.weight = self.strength * settings.penalty * cities.unit  # λ

    def begin(self) -> Floats:
        raise NotImplementedError

    def outputs(self, cells: Floats) -> Floats:
        raise NotImplementedError

    def update(self, cells: Floats, position: int) -> Floats:
        """The cells after update number `position`, counted from 0."""
        raise NotImplementedError

    def has_settled(self, cells: Floats, sweeps: int) -> bool:
        raise NotImplementedError

    def travel(self, v: Floats) -> Floats:
        """∂L/∂V: the distance from each city to those beside each stop."""
        return beside(self.cities.distances @ v)

    def energies(self, v: Floats) -> tuple[float, float]:
        """L and P."""
        return float((self.travel(v) * v).sum() / 2), self.weight / 2 * sum(faults(v))

    def _jitter(self) -> Floats:
        """Without it every stop would stay as good as every other."""
        return np.random.default_rng(self.settings.seed).uniform(-0.1, 0.1, (self.size, self.size))


@lru_cache(maxsize=4)
def _order(seed: int, size: int, sweep: int) -> list[int]:
    return np.random.default_rng([seed, sweep, 1]).permutation(size).tolist()


class Annealing(TourNetwork):
    """Mean-field annealing. The cells are V. One city at a time shares itself among the stops by softmax."""

    def __init__(self, cities: Cities, settings: TourSettings) -> None:
        # On a long tour an empty stop can lie far from a crowded one, and takes more to fill.
        self.strength = 1 + max(len(cities) - 10, 0) / 40
        super().__init__(cities, settings)
        self.updates_per_sweep = max(self.size, 1)

    def begin(self) -> Floats:
        v = 1 + self._jitter()
        return v / v.sum(axis=1, keepdims=True)

    def outputs(self, cells: Floats) -> Floats:
        return cells

    def heat(self, sweep: int) -> float:
        return max(self.settings.temperature * self.settings.cooling**sweep, FROZEN) * self.cities.unit

    def city_at(self, position: int) -> int:
        sweep, update_index = divmod(position, self.updates_per_sweep)
        return _order(self.settings.seed, self.size, sweep)[update_index]

    def costs(self, v: Floats, city: int) -> Floats:
        """What the energy would be with the city at each stop, but for a constant."""
        return beside(self.cities.distances[city] @ v) + self.weight * (v.sum(axis=0) - v[city])

    def odds(self, v: Floats, city: int, position: int) -> Floats:
        costs = self.costs(v, city)
        return np.exp((costs.min() - costs) / self.heat(position // self.updates_per_sweep))

    def update(self, cells: Floats, position: int) -> Floats:
        city, later = self.city_at(position), cells.copy()
        odds = self.odds(cells, city, position)
        later[city] = odds / odds.sum()
        return later

    def has_settled(self, cells: Floats, sweeps: int) -> bool:
        frozen = self.heat(sweeps - 1) <= FROZEN * self.cities.unit
        return frozen or bool(cells.max(axis=1).min() > 0.999)


class HopfieldTank(TourNetwork):
    """The cells are the potentials u. All follow du/dt = −u − ∂E/∂V together, with V = logsig(2u/u₀)."""

    updates_per_sweep = 10
    strength = 2.5  # no softmax keeps a city on the tour, so the penalty alone must

    def __init__(self, cities: Cities, settings: TourSettings) -> None:
        super().__init__(cities, settings)
        self.softness = settings.softness * cities.unit
        # Short enough that Euler's method follows the steepest part of the curve.
        self.tick = min(self.softness / (5 * max(self.weight, cities.unit)), 0.1)

    def begin(self) -> Floats:
        return self.softness * (self._jitter() - np.log(max(self.size - 1, 1)) / 2)

    def outputs(self, cells: Floats) -> Floats:
        return (1 + np.tanh(cells / self.softness)) / 2

    def crowding(self, v: Floats) -> Floats:
        """∂P/∂V over λ."""
        return v.sum(axis=0) + v.sum(axis=1, keepdims=True) - v - 1.5

    def drive(self, v: Floats) -> Floats:
        return -self.travel(v) - self.weight * self.crowding(v)

    def update(self, cells: Floats, position: int) -> Floats:
        return cells + self.tick * (self.drive(self.outputs(cells)) - cells)

    def has_settled(self, cells: Floats, sweeps: int) -> bool:
        """Every neuron has decided and is driven to stay so, or nothing moves any more."""
        v = self.outputs(cells)
        drive = self.drive(v)
        decided = (abs(v - 0.5) > 0.49).all() and ((drive > 0) == (v > 0.5)).all()
        return bool(decided or abs(drive - cells).max() < 1e-4 * self.cities.unit)
