"""What is on a network's page beside its numbers. A place is a share of the page's width and height."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.numerals import LARGEST_TYPED
from nnsim.engine.network.activations import activation_named
from nnsim.engine.network.wiring import BIAS, Wiring

Place = tuple[float, float]
Places = dict[int, Place]

FARTHEST = 1000
LONGEST_NOTE = 300
MOST_DRAWN = 500  # notes and loose neurons together
COLUMN_WIDTH = 0.07  # neurons that are nearer than this across the page are in one column
MOST_FITTED_IN = 6  # a larger layer has no gaps left for a new neuron


def check_place(place: Place) -> None:
    if not all(abs(share) <= FARTHEST for share in place):
        raise Refusal(Message("Network", "That is too far off the page."))


def column_places(count: int) -> np.ndarray:
    """How far down each neuron of a tidy layer is."""
    return 0.49 + (np.arange(count) - (count - 1) / 2) * column_pitch(count)


def column_pitch(count: int) -> float:
    return min(0.96 / count, 0.4)


@dataclass(frozen=True)
class LooseNeuron:
    """One that no link has yet brought into the network. A copy of another has its activation and bias."""

    place: Place
    name: str = ""
    activation: str = ""
    bias: float | None = None
    frozen: bool = False

    def __post_init__(self) -> None:
        check_place(self.place)
        activation_named(self.activation or "purelin")
        if not abs(self.bias or 0) <= LARGEST_TYPED:
            raise Refusal(Message("Network", "These weights are too large to copy."))


@dataclass(frozen=True)
class Note:
    """Plain text, an arrow, or both. `arrow` leads from the note's place to the arrow's tip."""

    place: Place
    text: str = ""
    arrow: Place | None = None

    def __post_init__(self) -> None:
        check_place(self.place)
        check_place(self.arrow or (0, 0))
        if len(self.text) > LONGEST_NOTE:
            message = Message("Network", "A note has at most {limit} characters.")
            raise Refusal(message, limit=LONGEST_NOTE)


@dataclass(frozen=True)
class Drawing:
    """`names` and `places` are by neuron id. Loose neurons and notes have keys below BIAS, which no id is."""

    names: Mapping[int, str] = field(default_factory=dict)
    places: Mapping[int, Place] = field(default_factory=dict)
    loose: Mapping[int, LooseNeuron] = field(default_factory=dict)
    notes: Mapping[int, Note] = field(default_factory=dict)

    @property
    def next_key(self) -> int:
        return min([BIAS, *self.loose, *self.notes]) - 1

    def with_item(self, item: LooseNeuron | Note) -> "Drawing":
        """It gets the `next_key`."""
        if len(self.loose) + len(self.notes) >= MOST_DRAWN:
            message = Message("Network", "A page has at most {limit} notes and unlinked neurons.")
            raise Refusal(message, limit=MOST_DRAWN)
        if isinstance(item, Note):
            return replace(self, notes={**self.notes, self.next_key: item})
        return replace(self, loose={**self.loose, self.next_key: item})

    def without(self, keys: Collection[int]) -> "Drawing":
        return replace(
            self,
            loose={key: each for key, each in self.loose.items() if key not in keys},
            notes={key: each for key, each in self.notes.items() if key not in keys},
        )

    def moved(self, places: Mapping[int, Place]) -> "Drawing":
        for place in places.values():
            check_place(place)
        return Drawing(
            self.names,
            {**self.places, **{key: place for key, place in places.items() if key >= 0}},
            {key: replace(each, place=places.get(key, each.place)) for key, each in self.loose.items()},
            {key: replace(each, place=places.get(key, each.place)) for key, each in self.notes.items()},
        )

    def renamed(self, neuron: int, name: str) -> "Drawing":
        name = " ".join(name.split())
        if neuron in self.loose:
            return replace(self, loose={**self.loose, neuron: replace(self.loose[neuron], name=name)})
        names = {**self.names, neuron: name}
        return replace(self, names={each: name for each, name in names.items() if name})

    def with_room_for(self, wiring: Wiring, first_new: int) -> "Drawing":
        """Among neurons that were placed by hand, give a place to those that a command has added."""
        if not self.places or wiring.next_id <= first_new:
            return self
        places = dict(self.places)

        def across(ids: Collection[int]) -> float | None:
            known = ids and all(each in places for each in ids)
            return float(np.median([places[each][0] for each in ids])) if known else None

        for depth, layer in enumerate(wiring.layers):
            new = [each for each in layer.ids if each >= first_new and each not in places]
            old = [each for each in layer.ids if each < first_new or each in places]
            sides = [across(each.ids) for each in wiring.layers[max(depth - 1, 0) : depth + 2 : 2]]
            x = across(old) if old else None if None in sides else float(np.mean(np.array(sides)))
            if not new or x is None:
                continue
            if old and len(layer.ids) <= MOST_FITTED_IN:
                for neuron in new:
                    places[neuron] = x, _widest_gap([places[each][1] for each in layer.ids if each in places])
            else:
                down = column_places(len(layer.ids)).tolist()
                places |= {neuron: (x, y) for neuron, y in zip(layer.ids, down, strict=True)}
        return replace(self, places=places)


def _widest_gap(taken: list[float]) -> float:
    """The lowest place that is roomy, or else the one that is furthest from the others."""
    trials = np.linspace(0.12, 0.86, 38)
    room = np.abs(trials[:, None] - taken).min(axis=1)
    below = trials[(trials > max(taken)) & (room >= 0.28)]
    return float(below[0] if len(below) else trials[room.argmax()])


def in_columns(places: Mapping[int, Place]) -> list[list[int]]:
    """As the eye groups them: from left to right, each from the top."""
    keys = sorted(places, key=places.__getitem__)
    columns = [keys[:1]] if keys else []
    for left, key in pairwise(keys):
        if places[key][0] - places[left][0] > COLUMN_WIDTH:
            columns.append([])
        columns[-1].append(key)
    return [sorted(column, key=lambda key: places[key][1]) for column in columns]


def aligned(places: Mapping[int, Place]) -> Places:
    """Each column made straight and evenly spaced. Neurons that are side by side make a level row."""
    lines, axis = in_columns(places), 1
    if len(lines) == len(places):
        spread = np.ptp(list(places.values()), axis=0)
        axis = int(spread.argmax())
        lines = [sorted(places, key=lambda key: places[key][axis])]
    found: Places = {}
    for line in lines:
        points = np.array([places[key] for key in line])
        points[:, 1 - axis] = points[:, 1 - axis].mean()
        points[:, axis] = np.linspace(points[0, axis], points[-1, axis], len(line))
        found.update(zip(line, map(tuple, points.tolist()), strict=True))
    return found
