"""Chooses the explanation for a step or a question, and lists the whole working of an update."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nnsim.engine.arrays import Flags
from nnsim.engine.feedforward.explain import backward, forward, searching, weights
from nnsim.engine.feedforward.explain.terms import Subject, Terms
from nnsim.engine.feedforward.script import Phase
from nnsim.engine.feedforward.showing import Showing
from nnsim.engine.formula import Equation, Explanation, Matrix, Term
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message

Result = tuple[str, float]  # a symbol and its value


def explain_step(showing: Showing) -> Explanation:
    actors = showing.actors.tolist()
    match showing.phase:
        case Phase.FORWARD:
            return (forward.explain_layer if actors[1:] else forward.explain_value)(showing, actors[-1])
        case Phase.ERROR:
            return forward.explain_error(showing)
        case Phase.BACKWARD if actors[1:]:
            return backward.explain_deltas(showing, actors)
        case Phase.BACKWARD:
            return backward.explain_delta(showing, actors[0])
        case Phase.UPDATE if showing.settings.searches:
            return searching.explain_search(showing)
        case Phase.UPDATE:
            return weights.explain_update(showing, actors)
    if showing.has_target and len(showing.update.state.samples.training) > 1:
        return forward.explain_table_error(showing)
    outputs = showing.wiring.outputs
    strongest = 0 if showing.has_target else int(showing.a[outputs].argmax())
    return forward.explain_value(showing, outputs.start + strongest)


def result_of(number: Term | Matrix) -> Result | None:
    return (number.symbol, float(number.value)) if isinstance(number, Term) else None


def results_of_step(showing: Showing) -> set[Result]:
    """What the step on show has worked out, to be found again in the `working`."""
    results = [each.result for each in explain_step(showing).equations] if showing.phase else []
    cells = [term for each in results if isinstance(each, Matrix) for row in each.rows for term in row]
    return set(filter(None, map(result_of, [*results, *cells])))


def explain_subject(showing: Showing, subject: Subject) -> Explanation:
    index = showing.wiring.index[subject.neuron]
    match subject.kind:
        case "value":
            return forward.explain_value(showing, index)
        case "layer":
            return forward.explain_layer(showing, index)
        case "error":
            return forward.explain_error(showing)
        case "delta":
            return backward.explain_delta(showing, index)
    slot = showing.wiring.slot(subject.link)
    assert slot is not None
    return (weights.explain_weight if showing.has_target else forward.explain_product)(showing, slot)


def contributing(showing: Showing, subject: Subject | None) -> Flags:
    """A flag for each parameter that takes part in the subject, or else in the step on show."""
    wiring = showing.wiring
    sources, targets = wiring.ends
    if subject is None:
        if showing.phase is Phase.ERROR:
            return np.zeros_like(wiring.present)
        return wiring.present & np.isin(
            sources if showing.phase is Phase.BACKWARD else targets, showing.actors
        )
    index = wiring.index[subject.neuron]
    if subject.kind == "weight":
        own = np.arange(len(sources)) == wiring.slot(subject.link)
        return own | wiring.downstream([index]) if showing.has_target else own
    if subject.kind in ("layer", "error"):
        return wiring.present & (wiring.depths[targets] == wiring.depths[index])
    return wiring.present & ((sources if subject.kind == "delta" else targets) == index)


def working(showing: Showing) -> Iterator[Message | Equation]:
    """Headings, and every n, a, δ, gradient and new weight of the update, in the order of computing."""
    wiring, by_miss = showing.wiring, showing.settings.method == "perceptron"
    layers = [range(block.neurons.start, block.neurons.stop) for block in wiring.blocks]
    for column, row in enumerate(showing.update.rows.tolist()):
        terms = Terms(replace(showing, column=column), row if showing.has_target else None)
        number = showing.update.state.samples.row_number(row)
        if showing.has_target:
            yield QT_TRANSLATE_NOOP("Explain", "Forward: row {row}").format(row=number)
        yield from (Equation(terms.a(index)) for index in range(wiring.sizes[0]))
        yield from (
            each for layer in layers for index in layer for each in forward.value_equations(terms, index)
        )
        if not showing.has_target:
            return
        yield QT_TRANSLATE_NOOP("Explain", "Error: row {row}").format(row=number)
        yield from forward.error_equations(terms)
        if showing.settings.by_slopes:
            yield QT_TRANSLATE_NOOP("Explain", "Backward: row {row}").format(row=number)
            for layer in reversed(layers):
                yield from (each for index in layer for each in backward.delta_equations(terms, index))
    yield QT_TRANSLATE_NOOP("Explain", "Update: every weight")
    if showing.settings.searches and showing.in_run:
        yield from searching.explain_search(showing).equations
    for layer in layers[-1:] if by_miss else reversed(layers):
        for slot in (slot for index in layer for slot in Terms(showing).incoming(index)):
            own = weights.WeightTerms(showing, slot)
            if showing.settings.by_slopes:
                named = replace(own.gradient, symbol=f"∂E/∂{own.weight.symbol}")
                yield Equation(named, own.gradient_equation().expression)
            if showing.in_run:
                yield from own.update_equations(brief=showing.settings.method == "levenberg")
