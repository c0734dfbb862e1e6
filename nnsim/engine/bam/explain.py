"""Where each number of a bidirectional memory comes from."""

import numpy as np

from nnsim.engine.bam.bam import LEFT, RIGHT, TIE, Bam
from nnsim.engine.core.formula import Equation, Explanation, Expression, Term, Tone, call
from nnsim.engine.core.messages import Message
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.terms import MOST_TERMS, long_sum, signed, tidy
from nnsim.engine.hopfield.hopfield import ALL

_NEURONS = (
    Message("Pairs", "Left neuron {number}"),
    Message("Pairs", "Right neuron {number}"),
)
_PASSES = (
    Message("Pairs", "Right to left: {changed:,} changed"),
    Message("Pairs", "Left to right: {changed:,} changed"),
)


def explain_field(network: Bam, values: tuple[Pixels, Pixels], side: int, neuron: int) -> Explanation:
    sentence = Message("Pairs", "In its next pass it takes the sign of {vote}.")
    title = _NEURONS[side].format(number=neuron + 1)
    return Explanation(
        title, sentence.format(vote=_vote(values[1 - side])), _field(network, values, side, neuron)
    )


def explain_pass(network: Bam, values: tuple[Pixels, Pixels], side: int, was: Pixels | None) -> Explanation:
    """`side` has just answered, and `was` is what it held before. At the start that is None."""
    energy = network.energy(*values)
    total = Equation(Term("E", tidy(energy), ref=ValueRef("energy")), -signed("a^{T}Wb", -energy))
    if was is None:
        return Explanation(
            Message("Pairs", "One side has the cue"),
            Message("Pairs", "The other is unknown, so the energy is 0. They will answer in turn."),
            (total,),
        )
    changed = np.flatnonzero(was != values[side])
    example = int(changed[0]) if len(changed) else 0
    sentence = Message("Pairs", "{neuron}, like all, takes the sign of {vote}.")
    return Explanation(
        _PASSES[side].format(changed=len(changed)),
        sentence.format(neuron=_NEURONS[side].format(number=example + 1), vote=_vote(values[1 - side])),
        (*_field(network, values, side, example), total),
    )


def _vote(sent: Pixels) -> Message:
    if len(sent) <= MOST_TERMS:
        return Message("Pairs", "the other side’s weighted vote")
    return Message("Pairs", "the other side’s vote, in which each pair has a share g")


def _field(network: Bam, values: tuple[Pixels, Pixels], side: int, neuron: int) -> tuple[Equation, ...]:
    """Link by link if the other side is small, and otherwise pair by pair."""
    sent = values[1 - side]
    amount = network.fields(side, sent)[neuron]
    field = signed("h", amount if abs(amount) > TIE else 0, ValueRef("field", side, index=neuron))
    if len(sent) <= MOST_TERMS:
        own = np.array([neuron])
        weights = (network.block(ALL, own) if side == RIGHT else network.block(own, ALL)).ravel()

        def vote(other: int) -> Expression:
            link = (other, neuron) if side == RIGHT else (neuron, other)
            place = ValueRef("field", 1 - side, index=other)
            voter = Term(f"{'ba'[side]}_{{{other + 1}}}", float(sent[other]), Tone.SIGNED, place=place)
            return _weight(*link, weights[other]) * voter

        votes = long_sum(weights * sent, vote, "ji"[side])
    else:
        pulls = network.pulls(side, neuron, sent)
        votes = long_sum(pulls, lambda index: signed(f"g^{{{index + 1}}}", pulls[index]), "k", MOST_TERMS)
    answer = network.answer(side, sent, values[side])[neuron]
    ref = ValueRef("next_output", side, index=neuron)
    result = Term(f"{'ab'[side]}_{{{neuron + 1}}}", float(answer), Tone.CHANGE, ref)
    return Equation(field, votes), Equation(result, call("sgn", field) if field.value else None)


def _weight(left: int, right: int, value: float) -> Term:
    return signed(f"w_{{{left + 1},{right + 1}}}", value, ValueRef.weight(left, right))


def explain_weight(network: Bam, rule: str, left: int, right: int) -> Explanation:
    x, v = network.factors[LEFT][:, left].reshape(2, -1)
    u, y = network.factors[RIGHT][:, right].reshape(2, -1)

    def share(index: int) -> Expression:
        def term(letter: str, values: np.ndarray) -> Term:
            return signed(f"{letter}^{{{index + 1}}}", values[index])

        if rule == "kosko":
            return term("x", x) * term("y", y)
        return term("x", x) * term("u", u) + term("v", v) * term("y", y)

    if rule == "kosko":
        sentence = Message("Pairs", "Each pair x, y adds 1 if the two neurons agree in it, or else −1.")
    else:
        sentence = Message(
            "Pairs", "Each pair x, y adds products with u and v, its halves less what other pairs share."
        )
    title = Message("Pairs", "The weight between left {left} and right {right}")
    amounts = x * u + v * y
    return Explanation(
        title.format(left=left + 1, right=right + 1),
        sentence,
        (Equation(_weight(left, right, amounts.sum()), long_sum(amounts, share, "k", MOST_TERMS)),),
    )
