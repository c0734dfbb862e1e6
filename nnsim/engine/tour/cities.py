"""Cities on a map, the distances between them, and the shortest round trip."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from string import ascii_uppercase
from typing import Self

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import LARGEST_TYPED

FEWEST_CITIES, MOST_CITIES = 3, 30
MOST_SOLVED = 10
NAMES = (*ascii_uppercase, "AA", "AB", "AC", "AD")

# Usually credited to Hopfield and Tank.
TEN_CITIES = (
    *((0.4000, 0.4439), (0.2439, 0.1463), (0.1707, 0.2293), (0.2293, 0.7610), (0.5171, 0.9414)),
    *((0.8732, 0.6536), (0.6878, 0.5219), (0.8488, 0.3609), (0.6683, 0.2536), (0.6195, 0.2634)),
)


def check_count(count: int) -> None:
    if not 0 <= count <= MOST_CITIES:
        message = Message("Tour", "A map has up to {limit} cities, so {count:,} is not possible.")
        raise Refusal(message, limit=MOST_CITIES, count=count)


@dataclass(frozen=True, eq=False)
class Cities:
    """`places` is (n, 2), in any unit. The map is the square of `side` whose lower left is `corner`."""

    places: Floats
    corner: tuple[float, float] = (0.0, 0.0)
    side: float = 1.0

    def __post_init__(self) -> None:
        check_count(len(self))
        if not (abs(self.places) <= LARGEST_TYPED).all():
            message = Message("Tour", "A coordinate must be a number within ±{limit:,.0f}.")
            raise Refusal(message, limit=LARGEST_TYPED)

    @classmethod
    def framed(cls, places: Floats) -> Self:
        """On the unit square if they lie well on it, and otherwise on a square drawn round them."""
        spread = float(np.ptp(places, axis=0).max()) if len(places) else 0.0
        if ((places >= 0) & (places <= 1)).all() and not 1e-9 < spread < 0.1:
            return cls(places)
        side = 1.15 * spread if spread > 1e-9 else 1.0
        x, y = ((places.min(axis=0) + places.max(axis=0) - side) / 2).tolist()
        return cls(places, (x, y), side)

    def __len__(self) -> int:
        return len(self.places)

    @property
    def shares(self) -> Floats:
        """The places as shares of the map's side."""
        return (self.places - self.corner) / self.side

    def place_at(self, shares: Floats) -> Floats:
        return np.round(np.clip(shares, 0, 1), 4) * self.side + self.corner

    def roomiest(self) -> Floats:
        """Where there is most room for another city, as shares."""
        spots = np.mgrid[0.1:0.9:9j, 0.1:0.9:9j].reshape(2, -1).T
        return spots[np.linalg.norm(spots[:, None] - self.shares, axis=2).min(axis=1, initial=9).argmax()]

    @cached_property
    def distances(self) -> Floats:
        return np.linalg.norm(self.places[:, None] - self.places, axis=2)

    @cached_property
    def unit(self) -> float:
        """About the most that breaking a rule could save, so that one penalty suits maps of any kind.

        It grows with the map's width, and with the widest gap that any route has to cross.
        """
        bottlenecks = self.distances
        for via in range(len(self)):
            bottlenecks = np.minimum(bottlenecks, np.maximum(bottlenecks[:, [via]], bottlenecks[via]))
        return max(float(0.58 * self.distances.max(initial=0) + 1.38 * bottlenecks.max(initial=0)), 1e-9)

    def legs(self, route: Sequence[int]) -> Floats:
        return self.distances[route, np.roll(route, -1)]

    def length(self, route: Sequence[int]) -> float:
        return float(self.legs(route).sum())

    @cached_property
    def shortest(self) -> list[int] | None:
        """Exactly, by Held and Karp's dynamic programme. None for too few cities or too many."""
        if not FEWEST_CITIES <= len(self) <= MOST_SOLVED:
            return None
        d, others = self.distances.tolist(), range(1, len(self))
        # The best path from city 0 through a set of cities, by the one that it ends on.
        paths: dict[tuple[int, ...], dict[int, tuple[float, list[int]]]] = {(): {0: (0.0, [0])}}
        for size in others:
            for visited in combinations(others, size):
                paths[visited] = {
                    last: min(
                        (length + d[end][last], [*path, last])
                        for end, (length, path) in paths[visited[:at] + visited[at + 1 :]].items()
                    )
                    for at, last in enumerate(visited)
                }
        return min((length + d[end][0], path) for end, (length, path) in paths[tuple(others)].items())[1]
