"""Chooses the explanation for a step or a question, and lists the whole working of an update."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nnsim.engine.core.arrays import Flags
from nnsim.engine.core.formula import Equation, Explanation, Matrix, Term
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.network.explain import backward, forward, searching, weights
from nnsim.engine.network.explain.terms import Subject, Terms
from nnsim.engine.network.schedule import Phase
from nnsim.engine.network.snapshot import StepSnapshot

Result = tuple[str, float]  # a symbol and its value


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


def explain_subject(snapshot: StepSnapshot, subject: Subject) -> Explanation:
    index = snapshot.wiring.index[subject.neuron]
    match subject.kind:
        case "value":
            return forward.explain_value(snapshot, index)
        case "layer":
            return forward.explain_layer(snapshot, index)
        case "error":
            return forward.explain_error(snapshot)
        case "delta":
            return backward.explain_delta(snapshot, index)
    slot = snapshot.wiring.slot(subject.link)
    assert slot is not None
    return (weights.explain_weight if snapshot.has_target else forward.explain_product)(snapshot, slot)


def contributing(snapshot: StepSnapshot, subject: Subject | None) -> Flags:
    """A flag for each parameter that takes part in the subject, or else in the step on show."""
    wiring = snapshot.wiring
    sources, targets = wiring.ends
    if subject is None:
        if snapshot.phase is Phase.ERROR:
            return np.zeros_like(wiring.present)
        return wiring.present & np.isin(
            sources if snapshot.phase is Phase.BACKWARD else targets, snapshot.actors
        )
    index = wiring.index[subject.neuron]
    if subject.kind == "weight":
        own = np.arange(len(sources)) == wiring.slot(subject.link)
        return own | wiring.downstream([index]) if snapshot.has_target else own
    if subject.kind in ("layer", "error"):
        return wiring.present & (wiring.depths[targets] == wiring.depths[index])
    return wiring.present & ((sources if subject.kind == "delta" else targets) == index)


def working(snapshot: StepSnapshot) -> Iterator[Message | Equation]:
    """Headings, and every n, a, δ, gradient and new weight of the update, in the order of computing."""
    wiring, by_miss = snapshot.wiring, snapshot.settings.method == "perceptron"
    layers = [range(block.neurons.start, block.neurons.stop) for block in wiring.blocks]
    for column, row in enumerate(snapshot.update.rows.tolist()):
        terms = Terms(replace(snapshot, column=column), row if snapshot.has_target else None)
        number = snapshot.update.state.samples.row_number(row)
        if snapshot.has_target:
            yield QT_TRANSLATE_NOOP("Explain", "Forward: row {row}").format(row=number)
        yield from (Equation(terms.a(index)) for index in range(wiring.sizes[0]))
        yield from (
            each for layer in layers for index in layer for each in forward.value_equations(terms, index)
        )
        if not snapshot.has_target:
            return
        yield QT_TRANSLATE_NOOP("Explain", "Error: row {row}").format(row=number)
        yield from forward.error_equations(terms)
        if snapshot.settings.by_slopes:
            yield QT_TRANSLATE_NOOP("Explain", "Backward: row {row}").format(row=number)
            for layer in reversed(layers):
                yield from (each for index in layer for each in backward.delta_equations(terms, index))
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
