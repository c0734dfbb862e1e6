"""Where each number of a tour comes from, and how its run ended."""

from typing import Literal, NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Flags, Floats
from nnsim.engine.core.formula import HALF, TWO, Equation, Explanation, Term, Tone, call, total
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.core.terms import largest
from nnsim.engine.tour import salesman
from nnsim.engine.tour.cities import NAMES
from nnsim.engine.tour.experiment import TourExperiment
from nnsim.engine.tour.salesman import Annealing, HopfieldTank, TourNetwork

MOST_NAMED = 4


class Neuron(NamedTuple):
    city: int
    stop: int


class Travel(NamedTuple):
    """The distance in a neuron's update: the last one if `done`, or else its next."""

    city: int
    stop: int
    done: bool


Subject = Neuron | Travel | Literal["energy", "distance", "penalty"]

_NEURON = QT_TRANSLATE_NOOP("Tour", "City {city} at stop {stop}")


def explain(experiment: TourExperiment, subject: Subject | None = None) -> Explanation:
    """`subject` is what the user asked about. Without one, the last update is explained."""
    network, state, v = experiment.network, experiment.state, experiment.outputs
    if isinstance(subject, Travel):
        seen = state.before if subject.done and state.before is not None else state.cells
        return _travel(network, network.outputs(seen), subject)
    if isinstance(subject, Neuron):
        return _neuron(network, state.cells, state.position, Travel(*subject, done=False))
    if subject == "distance":
        return _distance(network, v)
    if subject == "penalty":
        return _penalty(network, v)
    if subject == "energy" or state.before is None or experiment.finished:
        return _energy(network, v)
    if (city := experiment.updated) is not None:
        stop = int(v[city].argmax())
    else:
        city, stop = divmod(int(abs(v - network.outputs(state.before)).argmax()), len(v))
    return _neuron(network, state.before, state.position - 1, Travel(city, stop, done=True))


def _energy(network: TourNetwork, v: Floats) -> Explanation:
    distance, penalty = network.energies(v)
    parts = Term("L", distance, Tone.SIGNED, "distance") + Term("P", penalty, Tone.CHANGE, "penalty")
    return Explanation(
        QT_TRANSLATE_NOOP("Tour", "Energy is distance plus penalty"),
        QT_TRANSLATE_NOOP("Tour", "For a valid tour, L is its length and P is 0. Click either to see why."),
        (Equation(Term("E", distance + penalty), parts),),
    )


def _distance(network: TourNetwork, v: Floats) -> Explanation:
    starts, ends = np.triu_indices(len(v), 1)
    distances, uses = network.cities.distances[starts, ends], salesman.roads(v)[starts, ends]
    names = [f"{NAMES[start]},{NAMES[end]}" for start, end in zip(starts, ends, strict=True)]
    roads = largest(
        distances * uses,
        lambda at: Term(f"d_{{{names[at]}}}", distances[at]) * Term(f"s_{{{names[at]}}}", uses[at]),
        most=min(len(v), 10),
    )
    return Explanation(
        QT_TRANSLATE_NOOP("Tour", "The distance"),
        QT_TRANSLATE_NOOP("Tour", "Each road’s length d counts by s, how far its cities follow one another."),
        (Equation(Term("L", network.energies(v)[0], Tone.SIGNED), roads),),
    )


def _penalty(network: TourNetwork, v: Floats) -> Explanation:
    symbols = ("Σ(r − 1)²", "Σ(c − 1)²", "ΣV(1 − V)")
    sums = total(
        Term(symbol, round(each, 12)) for symbol, each in zip(symbols, salesman.faults(v), strict=True)
    )
    return Explanation(
        QT_TRANSLATE_NOOP("Tour", "The penalty"),
        QT_TRANSLATE_NOOP("Tour", "Each row’s sum r and column’s sum c should be 1, and each neuron 0 or 1."),
        (Equation(Term("P", network.energies(v)[1], Tone.CHANGE), HALF * Term("λ", network.weight) * sums),),
    )


def _travel(network: TourNetwork, v: Floats, at: Travel) -> Explanation:
    distances, near = network.cities.distances[at.city], salesman.beside(v)[:, at.stop]
    votes = largest(
        distances * near,
        lambda other: (
            Term(f"d_{{{NAMES[at.city]},{NAMES[other]}}}", distances[other])
            * Term(f"n_{{{NAMES[other]}}}", near[other])
        ),
        most=4,
    )
    return Explanation(
        _NEURON.format(city=NAMES[at.city], stop=at.stop + 1),
        QT_TRANSLATE_NOOP("Tour", "The distance d to each city counts by n, its V at the stops either side."),
        (Equation(Term("ℓ", network.travel(v)[at.city, at.stop], Tone.SIGNED), votes),),
    )


def _neuron(network: TourNetwork, cells: Floats, position: int, at: Travel) -> Explanation:
    v, cell = network.outputs(cells), (at.city, at.stop)
    travel, weight = Term("ℓ", network.travel(v)[cell], Tone.SIGNED, at), Term("λ", network.weight)
    if isinstance(network, Annealing):
        costs, odds = network.costs(v, at.city), network.odds(v, at.city, position)
        cost, heat = Term("c", costs[at.stop]), Term("T", network.heat(position // network.updates_per_sweep))
        share = call("exp", (Term("c_{min}", costs.min()) - cost) / heat) / Term("Z", odds.sum())
        equations = (
            Equation(cost, travel + weight * Term("k", v[:, at.stop].sum() - v[cell])),
            Equation(Term("V", odds[at.stop] / odds.sum(), Tone.CHANGE), share),
        )
        sentence = QT_TRANSLATE_NOOP(
            "Tour", "A stop costs its distance ℓ, plus λ for the k others there. Z makes the row add up to 1."
        )
    else:
        assert isinstance(network, HopfieldTank)
        later = network.update(cells, position)
        was, now = Term("u", cells[cell], Tone.SIGNED), Term("u′", later[cell], Tone.SIGNED)
        slope = was + travel + weight * Term("k", network.crowding(v)[cell])
        output = Term("V", network.outputs(later)[cell], Tone.CHANGE)
        equations = (
            Equation(now, was - Term("Δt", network.tick) * slope),
            Equation(output, call("logsig", TWO * now / Term("u_{0}", network.softness))),
        )
        sentence = QT_TRANSLATE_NOOP(
            "Tour",
            "Its potential u leaks, and falls with distance ℓ and crowding k in its row and column.",
        )
    title = _NEURON if at.done else QT_TRANSLATE_NOOP("Tour", "City {city} at stop {stop}, if updated now")
    return Explanation(title.format(city=NAMES[at.city], stop=at.stop + 1), sentence, equations)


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
        message = QT_TRANSLATE_NOOP("Tour", "A valid tour of length {length:.5g}.")
    elif experiment.is_shortest:
        message = QT_TRANSLATE_NOOP("Tour", "A valid tour of length {length:.5g}, the shortest there is.")
    else:
        message = QT_TRANSLATE_NOOP(
            "Tour", "A valid tour of length {length:.5g}, {excess:.1%} over the shortest."
        )
    return message.format(length=length, excess=length / best - 1 if best else 0)


def _fault(on: Flags) -> Message:
    visits, visitors = on.sum(axis=1), on.sum(axis=0)
    if visitors.max() > 1:
        guilty = on[:, visitors.argmax()]
        message = QT_TRANSLATE_NOOP("Tour", "Not a valid tour: {cities} share stop {stop}.")
    elif visits.max() > 1:
        guilty = visits > 1
        message = QT_TRANSLATE_NOOP("Tour", "Not a valid tour: it comes more than once to {cities}.")
    else:
        guilty = visits == 0
        message = QT_TRANSLATE_NOOP("Tour", "Not a valid tour: it has no stop for {cities}.")
    names = [NAMES[city] for city in np.flatnonzero(guilty)]
    listed = ", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED)
    return message.format(cities=listed, stop=visitors.argmax() + 1)
