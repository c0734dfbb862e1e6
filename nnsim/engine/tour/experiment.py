"""A map of cities, and a network's search for a short round trip through them."""

from collections.abc import Collection, Generator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.formula import Explanation
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Run
from nnsim.engine.tour import salesman
from nnsim.engine.tour.cities import FEWEST_CITIES, Cities, check_count
from nnsim.engine.tour.explain import explain_ref, explain_update
from nnsim.engine.tour.salesman import MOST_SWEEPS, Annealing, HopfieldTank, TourSettings

TRIALS = 30

_TWO_NUMBERS = Message("Tour", "Give two numbers for each city, x and y, a city to a line.")


@dataclass(frozen=True, eq=False)
class TourState:
    """`before` is the cells that the last update saw."""

    cells: Floats
    position: int = 0
    before: Floats | None = None

    @property
    def nbytes(self) -> int:
        return 2 * self.cells.nbytes


class TourExperiment(Run[TourState]):
    kind: ClassVar[str] = "tour"
    measures = ("energy", "distance", "penalty")

    def __init__(self, cities: Cities, settings: TourSettings | None = None) -> None:
        self.shows_shortest = False
        self._pose(cities, settings or TourSettings())

    @property
    def outputs(self) -> Floats:
        return self.network.outputs(self.state.cells)

    @property
    def route(self) -> list[int] | None:
        return salesman.route(self.outputs) if len(self.cities) >= FEWEST_CITIES else None

    @property
    def is_shortest(self) -> bool:
        route, best, length = self.route, self.cities.shortest, self.cities.length
        return bool(route and best and length(route) <= length(best) * (1 + 1e-9))

    @property
    def updated(self) -> int | None:
        """The city whose row has just changed, if they change one at a time."""
        if isinstance(self.network, Annealing) and self.state.position and not self.finished:
            return self.network.city_at(self.state.position - 1)
        return None

    def title(self) -> Message:
        if len(self.cities) < FEWEST_CITIES:
            return Message("Titles", "Tour")
        return Message("Titles", "Tour of {count} cities").format(count=len(self.cities))

    def begin(self) -> TourState:
        return TourState(self.network.begin())

    def sweep_length(self, state: TourState) -> int:
        return self.network.updates_per_sweep

    def next_state(self, state: TourState) -> TourState:
        return TourState(self.network.update(state.cells, state.position), state.position + 1, state.cells)

    def has_ended(self, state: TourState) -> bool:
        sweeps, update_index = divmod(state.position, self.updates_per_sweep)
        if len(self.cities) < FEWEST_CITIES or sweeps >= MOST_SWEEPS:
            return True
        return sweeps > 0 and update_index == 0 and self.network.has_settled(state.cells, sweeps)

    def measure(self, state: TourState) -> tuple[float, ...]:
        distance, penalty = self.network.energies(self.network.outputs(state.cells))
        return distance + penalty, distance, penalty

    def explain(self, ref: ValueRef | None = None) -> Explanation:
        cells, position, before = self.state.cells, self.state.position, self.state.before
        if ref is None and before is not None and not self.finished:
            return explain_update(self.network, before, cells, position - 1)
        if ref and ref.quantity == "last_travel" and before is not None:
            cells = before
        return explain_ref(self.network, cells, position, ref or ValueRef("energy"))

    # Edits. Places on the map are shares of its side.

    def configure(self, **changes: Any) -> None:
        self._pose(self.cities, replace(self.settings, **changes))

    def set_cities(self, cities: Cities) -> None:
        self._pose(cities, self.settings)

    def add(self, shares: Floats) -> None:
        self._set_places(np.vstack([self.cities.places, self.cities.place_at(shares)]))

    def move(self, shares: Mapping[int, Floats]) -> None:
        places = self.cities.places.copy()
        for city, place in shares.items():
            places[city] = self.cities.place_at(place)
        self._set_places(places)

    def remove(self, cities: Collection[int]) -> None:
        self._set_places(np.delete(self.cities.places, list(cities), axis=0))

    def scatter(self, count: int, seed: int) -> None:
        check_count(count)
        self.set_cities(Cities(np.random.default_rng(seed).uniform(0.04, 0.96, (count, 2)).round(4)))

    def paste(self, places: Floats) -> None:
        if places.shape[1] != 2:
            raise Refusal(_TWO_NUMBERS)
        self.set_cities(Cities.framed(places))

    def fill(self, row: int, column: int, block: Floats) -> None:
        """Type or paste coordinates. Rows past the last add cities."""
        if column + block.shape[1] > 2:
            raise Refusal(_TWO_NUMBERS)
        check_count(row + len(block))
        places = np.pad(self.cities.places, ((0, max(0, row + len(block) - len(self.cities))), (0, 0)))
        places[row : row + len(block), column : column + block.shape[1]] = block
        self.set_cities(Cities.framed(places))

    def _set_places(self, places: Floats) -> None:
        self.set_cities(replace(self.cities, places=places))

    def _pose(self, cities: Cities, settings: TourSettings) -> None:
        self.cities, self.settings = cities, settings
        self.network = (Annealing if settings.method == "annealing" else HopfieldTank)(cities, settings)
        self.reset()


def trials(cities: Cities, settings: TourSettings, count: int = TRIALS) -> Generator[float, None, Floats]:
    """The length that each seed from 0 reaches, or NaN for an invalid tour. Yields its progress."""
    lengths = np.full(count, np.nan)
    for seed in range(count):
        run = TourExperiment(cities, replace(settings, seed=seed))
        state = run.state
        while not run.has_ended(state):
            state = run.next_state(state)
            yield seed / count
        if found := salesman.route(run.network.outputs(state.cells)):
            lengths[seed] = cities.length(found)
    return lengths


def summarise(lengths: Floats) -> tuple[int, float]:
    """How many trials were valid, and their median length, which with none is NaN."""
    valid = lengths[np.isfinite(lengths)]
    return len(valid), float(np.median(valid)) if len(valid) else np.nan
