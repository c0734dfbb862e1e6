"""Where each number of a tour comes from."""

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.formula import (
    HALF,
    TWO,
    Equation,
    Explanation,
    Expression,
    Sigma,
    Term,
    Tone,
    call,
    total,
)
from nnsim.engine.core.messages import Message
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.terms import long_sum
from nnsim.engine.tour import salesman
from nnsim.engine.tour.cities import NAMES
from nnsim.engine.tour.salesman import Annealing, HopfieldTank, TourNetwork

_NEURON = Message("Tour", "City {city} at stop {stop}")


def explain_ref(network: TourNetwork, cells: Floats, position: int, ref: ValueRef) -> Explanation:
    if ref.quantity == "next_output":
        return _neuron(network, cells, position, ref.owner, ref.index or 0, done=False)
    if ref.quantity in ("travel", "last_travel"):
        return _travel(network, network.outputs(cells), ref)
    explain = {"energy": _energy, "distance": _distance, "penalty": _penalty}[ref.quantity]
    return explain(network, network.outputs(cells))


def explain_update(network: TourNetwork, before: Floats, after: Floats, position: int) -> Explanation:
    """The example is the best stop of the city whose turn it was, or else the neuron that moved most."""
    v = network.outputs(after)
    if isinstance(network, Annealing):
        city = network.city_at(position)
        stop = int(v[city].argmax())
    else:
        city, stop = divmod(int(abs(v - network.outputs(before)).argmax()), len(v))
    return _neuron(network, before, position, city, stop, done=True)


def _parts(network: TourNetwork, v: Floats) -> tuple[Term, Term]:
    """L and P."""
    distance, penalty = network.energies(v)
    return (
        Term("L", distance, Tone.SIGNED, ValueRef("distance")),
        Term("P", penalty, Tone.CHANGE, ValueRef("penalty")),
    )


def _energy(network: TourNetwork, v: Floats) -> Explanation:
    distance, penalty = _parts(network, v)
    return Explanation(
        Message("Tour", "Energy is distance plus penalty"),
        Message("Tour", "For a valid tour, L is its length and P is 0. Click either to see why."),
        (Equation(Term("E", distance.value + penalty.value, ref=ValueRef("energy")), distance + penalty),),
    )


def _distance(network: TourNetwork, v: Floats) -> Explanation:
    starts, ends = np.triu_indices(len(v), 1)
    distances, uses = network.cities.distances[starts, ends], salesman.roads(v)[starts, ends]
    names = [f"{NAMES[start]},{NAMES[end]}" for start, end in zip(starts, ends, strict=True)]
    roads = long_sum(
        distances * uses,
        lambda at: Term(f"d_{{{names[at]}}}", distances[at]) * Term(f"s_{{{names[at]}}}", uses[at]),
        Sigma("x<y", "", Term("d_{x,y}", 0) * Term("s_{x,y}", 0)),
        most=min(len(v), 10),
    )
    return Explanation(
        Message("Tour", "The distance"),
        Message("Tour", "Each road’s length d counts by s, how far its cities follow one another."),
        (Equation(_parts(network, v)[0], roads),),
    )


def _penalty(network: TourNetwork, v: Floats) -> Explanation:
    symbols = ("Σ(r − 1)²", "Σ(c − 1)²", "ΣV(1 − V)")
    sums = total(
        Term(symbol, round(each, 12)) for symbol, each in zip(symbols, salesman.faults(v), strict=True)
    )
    return Explanation(
        Message("Tour", "The penalty"),
        Message("Tour", "Each row’s sum r and column’s sum c should be 1, and each neuron 0 or 1."),
        (Equation(_parts(network, v)[1], HALF * Term("λ", network.weight) * sums),),
    )


def _travel(network: TourNetwork, v: Floats, ref: ValueRef) -> Explanation:
    city, stop = ref.owner, ref.index or 0
    distances, near = network.cities.distances[city], salesman.beside(v)[:, stop]

    def vote(other: int) -> Expression:
        name = NAMES[other]
        return Term(f"d_{{{NAMES[city]},{name}}}", distances[other]) * Term(f"n_{{{name}}}", near[other])

    general = Sigma("y", "", Term(f"d_{{{NAMES[city]},y}}", 0) * Term("n_{y}", 0))
    votes = long_sum(distances * near, vote, general, most=4)
    return Explanation(
        _NEURON.format(city=NAMES[city], stop=stop + 1),
        Message("Tour", "The distance d to each city counts by n, its V at the stops either side."),
        (Equation(Term("ℓ", network.travel(v)[city, stop], Tone.SIGNED, ref), votes),),
    )


def _neuron(
    network: TourNetwork, cells: Floats, position: int, city: int, stop: int, done: bool
) -> Explanation:
    """The update of one neuron from `cells`: the last if `done`, or else the one that it would have next."""
    v, cell = network.outputs(cells), (city, stop)
    travel_ref = ValueRef("last_travel" if done else "travel", city, index=stop)
    output_ref = None if done else ValueRef("next_output", city, index=stop)
    travel, weight = Term("ℓ", network.travel(v)[cell], Tone.SIGNED, travel_ref), Term("λ", network.weight)
    if isinstance(network, Annealing):
        costs, odds = network.costs(v, city), network.odds(v, city, position)
        cost, heat = Term("c", costs[stop]), Term("T", network.heat(position // network.updates_per_sweep))
        share = call("exp", (Term("c_{min}", costs.min()) - cost) / heat) / Term("Z", odds.sum())
        equations = (
            Equation(cost, travel + weight * Term("k", v[:, stop].sum() - v[cell])),
            Equation(Term("V", odds[stop] / odds.sum(), Tone.CHANGE, output_ref), share),
        )
        sentence = Message(
            "Tour", "A stop costs its distance ℓ, plus λ for the k others there. Z makes the row add up to 1."
        )
    else:
        assert isinstance(network, HopfieldTank)
        later = network.update(cells, position)
        was, now = Term("u", cells[cell], Tone.SIGNED), Term("u′", later[cell], Tone.SIGNED)
        slope = was + travel + weight * Term("k", network.crowding(v)[cell])
        output = Term("V", network.outputs(later)[cell], Tone.CHANGE, output_ref)
        equations = (
            Equation(now, was - Term("Δt", network.tick) * slope),
            Equation(output, call("logsig", TWO * now / Term("u_{0}", network.softness))),
        )
        sentence = Message(
            "Tour",
            "Its potential u leaks, and falls with distance ℓ and crowding k in its row and column.",
        )
    title = _NEURON if done else Message("Tour", "City {city} at stop {stop}, if updated now")
    return Explanation(title.format(city=NAMES[city], stop=stop + 1), sentence, equations)
