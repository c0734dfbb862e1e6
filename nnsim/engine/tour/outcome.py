"""How a search for a tour ended, and what is wrong with a tour that is not valid."""

import numpy as np

from nnsim.engine.core.arrays import Flags, Floats
from nnsim.engine.core.messages import Message
from nnsim.engine.tour.cities import NAMES
from nnsim.engine.tour.experiment import TourExperiment

MOST_NAMED = 4


def clashes(v: Floats) -> Flags:
    """The neurons that are on together in a row or a column."""
    on = v > 0.5
    return on & ((on.sum(axis=0) > 1) | (on.sum(axis=1, keepdims=True) > 1))


def misplaced(v: Floats) -> Flags:
    """The cities that lack a stop of their own."""
    return ((v > 0.5) & ~clashes(v)).sum(axis=1) == 0


def verdict(experiment: TourExperiment) -> Message:
    """How a finished run ended."""
    cities, route = experiment.cities, experiment.route
    if route is None:
        return _fault(experiment.outputs > 0.5)
    length = cities.length(route)
    best = cities.length(cities.shortest) if cities.shortest else None
    if best is None:
        message = Message("Tour", "A valid tour of length {length:.5g}.")
    elif experiment.is_shortest:
        message = Message("Tour", "A valid tour of length {length:.5g}, the shortest there is.")
    else:
        message = Message("Tour", "A valid tour of length {length:.5g}, {excess:.1%} over the shortest.")
    return message.format(length=length, excess=length / best - 1 if best else 0)


def _fault(on: Flags) -> Message:
    visits, visitors = on.sum(axis=1), on.sum(axis=0)
    if visitors.max() > 1:
        guilty = on[:, visitors.argmax()]
        message = Message("Tour", "Not a valid tour: {cities} share stop {stop}.")
    elif visits.max() > 1:
        guilty = visits > 1
        message = Message("Tour", "Not a valid tour: it comes more than once to {cities}.")
    else:
        guilty = visits == 0
        message = Message("Tour", "Not a valid tour: it has no stop for {cities}.")
    names = [NAMES[city] for city in np.flatnonzero(guilty)]
    listed = ", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED)
    return message.format(cities=listed, stop=visitors.argmax() + 1)
