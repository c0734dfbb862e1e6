"""Reads and explains any number of a snapshot, and lists the whole working of an update."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.formula import Equation, Explanation, Matrix, Term
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.network.explain import backward, forward, searching, weights
from nnsim.engine.network.explain.terms import Terms
from nnsim.engine.network.schedule import Phase
from nnsim.engine.network.snapshot import StepSnapshot

Result = tuple[str, float]  # a symbol and its value

# The quantities that belong to the error, and to the backward pass. A neuron's others go forward.
OF_ERROR = ("target", "miss", "error")
OF_BACKWARD_PASS = ("slope", "grad_output", "error_share", "delta")


def term_of(snapshot: StepSnapshot, ref: ValueRef) -> Term:
    """Terms and WeightTerms have a member for each quantity, which bears its name."""
    snapshot = snapshot.for_ref(ref)
    if ref.source is not None:
        return getattr(weights.WeightTerms(snapshot, _slot(snapshot, ref)), ref.quantity)
    name = {"output": "a", "layer": "a", "net_input": "n"}.get(ref.quantity, ref.quantity)
    return getattr(Terms(snapshot), name)(snapshot.wiring.index[ref.owner])


def explain(snapshot: StepSnapshot, ref: ValueRef | None) -> Explanation:
    if ref is None:
        return explain_step(snapshot)
    snapshot, index = snapshot.for_ref(ref), snapshot.wiring.index[ref.owner]
    if ref.source is not None:
        explain_link = weights.explain_weight if snapshot.has_target else forward.explain_product
        return explain_link(snapshot, _slot(snapshot, ref))
    if ref.quantity in OF_ERROR:
        return forward.explain_error(snapshot)
    if ref.quantity in OF_BACKWARD_PASS:
        return backward.explain_delta(snapshot, index)
    return (forward.explain_layer if ref.quantity == "layer" else forward.explain_value)(snapshot, index)


def _slot(snapshot: StepSnapshot, ref: ValueRef) -> int:
    if (slot := snapshot.wiring.slot(ref.link)) is None:
        raise KeyError(ref)
    return slot


def explain_step(snapshot: StepSnapshot) -> Explanation:
    actors = snapshot.actors.tolist()
    match snapshot.phase:
        case Phase.FORWARD:
            return (forward.explain_layer if actors[1:] else forward.explain_value)(snapshot, actors[-1])
        case Phase.ERROR:
            return forward.explain_error(snapshot)
        case Phase.BACKWARD if actors[1:]:
            return backward.explain_deltas(snapshot, actors)
        case Phase.BACKWARD:
            return backward.explain_delta(snapshot, actors[0])
        case Phase.UPDATE if snapshot.settings.searches:
            return searching.explain_search(snapshot)
        case Phase.UPDATE:
            return weights.explain_update(snapshot, actors)
    if snapshot.has_target and len(snapshot.update.state.samples.training) > 1:
        return forward.explain_table_error(snapshot)
    outputs = snapshot.wiring.outputs
    strongest = 0 if snapshot.has_target else int(snapshot.a[outputs].argmax())
    return forward.explain_value(snapshot, outputs.start + strongest)


def result_of(number: Term | Matrix) -> Result | None:
    return (number.symbol, float(number.value)) if isinstance(number, Term) else None


def results_of_step(snapshot: StepSnapshot) -> set[Result]:
    """What the step on show has worked out, to be found again in the `working`."""
    results = [each.result for each in explain_step(snapshot).equations] if snapshot.phase else []
    cells = [term for each in results if isinstance(each, Matrix) for row in each.rows for term in row]
    return set(filter(None, map(result_of, [*results, *cells])))


def contributing(snapshot: StepSnapshot, ref: ValueRef | None) -> Flags:
    """A flag for each parameter that takes part in this number, or else in the step on show."""
    wiring = snapshot.wiring
    sources, targets = wiring.ends
    if ref is None:
        if snapshot.phase is Phase.ERROR:
            return np.zeros_like(wiring.present)
        ends = sources if snapshot.phase is Phase.BACKWARD else targets
        return wiring.present & np.isin(ends, snapshot.actors)
    index = wiring.index[ref.owner]
    if ref.source is not None:
        own = np.arange(len(sources)) == wiring.slot(ref.link)
        return own | wiring.downstream([index]) if snapshot.has_target else own
    if ref.quantity in ("layer", *OF_ERROR):
        return wiring.present & (wiring.depths[targets] == wiring.depths[index])
    return wiring.present & ((sources if ref.quantity in OF_BACKWARD_PASS else targets) == index)


def working(snapshot: StepSnapshot) -> Iterator[Message | Equation]:
    """Headings, and every n, a, δ, gradient and new weight of the update, in the order of computing."""
    wiring, by_miss = snapshot.wiring, snapshot.settings.method == "perceptron"
    layers = [range(block.neurons.start, block.neurons.stop) for block in wiring.blocks]
    for column, row in enumerate(snapshot.update.rows.tolist()):
        terms = Terms(snapshot.for_column(column))
        number = snapshot.update.state.samples.row_number(row)
        if snapshot.has_target:
            yield QT_TRANSLATE_NOOP("Explain", "Forward: row {row}").format(row=number)
        yield from (Equation(terms.a(index)) for index in range(wiring.sizes[0]))
        for index in chain(*layers):
            yield from forward.value_equations(terms, index)
        if not snapshot.has_target:
            return
        yield QT_TRANSLATE_NOOP("Explain", "Error: row {row}").format(row=number)
        yield from forward.error_equations(terms)
        if snapshot.settings.by_slopes:
            yield QT_TRANSLATE_NOOP("Explain", "Backward: row {row}").format(row=number)
            for index in chain(*reversed(layers)):
                yield from backward.delta_equations(terms, index)
    yield QT_TRANSLATE_NOOP("Explain", "Update: every weight")
    if snapshot.settings.searches and snapshot.in_run:
        yield from searching.explain_search(snapshot).equations
    for layer in layers[-1:] if by_miss else reversed(layers):
        for slot in (slot for index in layer for slot in Terms(snapshot).incoming(index)):
            own = weights.WeightTerms(snapshot, slot)
            if snapshot.settings.by_slopes:
                named = replace(own.gradient, symbol=f"∂E/∂{own.weight.symbol}")
                yield Equation(named, own.gradient_equation().expression)
            if snapshot.in_run:
                yield from own.update_equations(brief=snapshot.settings.method == "levenberg")
