"""Explains the deltas."""

from collections.abc import Sequence

from nnsim.engine.feedforward.activations import STEPS
from nnsim.engine.feedforward.explain.forward import explain_error
from nnsim.engine.feedforward.explain.terms import LONGEST_SUM, Terms, long_sum, neuron_name
from nnsim.engine.feedforward.showing import Showing
from nnsim.engine.formula import ONE, TWO, ZERO, Equation, Explanation, Expression, Term, Tone
from nnsim.engine.messages import QT_TRANSLATE_NOOP


def slope_expression(terms: Terms, index: int) -> Expression:
    """f′(n), written in terms of a where textbooks do so."""
    a = terms.a(index)
    return {"logsig": a * (ONE - a), "tansig": ONE - a.squared()}.get(
        terms.activation(index), terms.slope(index)
    )


def blame_expression(terms: Terms, index: int) -> Expression:
    """∂E/∂a, with δ's sign."""
    showing = terms.showing
    if index >= terms.wiring.outputs.start:
        a, t = terms.a(index), terms.target(index)
        if showing.settings.loss == "hinge":
            return ZERO if t.value * a.value >= 1 else t if showing.notation.downhill_delta else -t
        miss = t - a if showing.notation.downhill_delta else a - t
        return miss if showing.settings.halved else TWO * miss
    slots, targets = terms.outgoing(index), terms.wiring.ends[1]
    return long_sum(
        showing.signals(slots, backward=True),
        lambda k: terms.delta(targets[slots[k]]) * terms.weight(slots[k]),
    )


def delta_equations(terms: Terms, index: int) -> tuple[Equation, ...]:
    showing, delta, mates = terms.showing, terms.delta(index), terms.layer_mates(index)
    is_softmax = terms.activation(index) == "softmax"
    if index >= terms.wiring.outputs.start and showing.settings.loss == "cross_entropy":
        a: Expression = terms.a(index)
        if is_softmax and showing.targets.sum() != 1:
            a = a * Term("Σt", showing.targets.sum())
        t = terms.target(index)
        return (Equation(delta, t - a if showing.notation.downhill_delta else a - t),)
    if not is_softmax:
        return (Equation(delta, blame_expression(terms, index) * slope_expression(terms, index)),)
    blames = showing.notation.delta_sign * showing.update.trace.blame[:, showing.column]

    def blame(each: int) -> Term:
        return Term("c" + terms.marks(each), blames[each], Tone.CHANGE, terms.about("delta", each))

    shared = long_sum((blames * showing.a)[mates], lambda k: terms.a(mates[k]) * blame(mates[k]))
    return (
        Equation(blame(index), blame_expression(terms, index)),
        Equation(delta, terms.a(index) * (blame(index) - shared)),
    )


def explain_delta(showing: Showing, index: int) -> Explanation:
    terms, is_output = Terms(showing), index >= showing.wiring.outputs.start
    if not showing.settings.by_slopes or showing.wiring.depths[index] == 0:
        return explain_error(showing)
    if terms.activation(index) in STEPS:
        sentence = QT_TRANSLATE_NOOP("Explain", "A step has no slope, so no error gets through this neuron.")
    elif is_output and showing.settings.loss == "cross_entropy":
        sentence = QT_TRANSLATE_NOOP(
            "Explain", "Under cross-entropy the slope cancels, and δ is simply the miss."
        )
    elif terms.activation(index) == "softmax":
        sentence = QT_TRANSLATE_NOOP(
            "Explain",
            "Softmax outputs compete, so δ is this one's share c of the error, less the layer's mean.",
        )
    elif is_output and showing.settings.loss == "hinge":
        sentence = QT_TRANSLATE_NOOP(
            "Explain", "Only a sample inside the margin, or beyond it on the wrong side, pushes the line."
        )
    elif is_output:
        sentence = QT_TRANSLATE_NOOP("Explain", "Its share of the error is its miss, times its own slope.")
    else:
        sentence = QT_TRANSLATE_NOOP(
            "Explain",
            "Its share of the error is each δ ahead of it, times the weight between, times its own slope.",
        )
    title = QT_TRANSLATE_NOOP("Explain", "Backward: {neuron}").format(neuron=neuron_name(showing, index))
    return Explanation(title, sentence, delta_equations(terms, index))


def explain_deltas(showing: Showing, neurons: Sequence[int]) -> Explanation:
    terms = Terms(showing)
    return Explanation(
        QT_TRANSLATE_NOOP("Explain", "Backward: layer {depth}").format(
            depth=showing.wiring.depths[neurons[-1]]
        ),
        QT_TRANSLATE_NOOP("Explain", "Each neuron gets a δ: how much the error changes with its sum n."),
        tuple(each for index in neurons[:LONGEST_SUM] for each in delta_equations(terms, index)),
    )
