"""Where each number of a bidirectional memory comes from, and how its run ended."""

from typing import NamedTuple

import numpy as np

from nnsim.engine.bam.bam import RIGHT, TIE
from nnsim.engine.bam.experiment import SIDES, Pairs, PairsExperiment
from nnsim.engine.core.formula import Equation, Explanation, Expression, Term, Tone, call
from nnsim.engine.core.messages import QT_TRANSLATE_NOOP, Message
from nnsim.engine.core.pixels import Pixels
from nnsim.engine.core.terms import MOST_TERMS, largest, signed
from nnsim.engine.hopfield.hopfield import ALL


class PairField(NamedTuple):
    side: int
    neuron: int


class PairWeight(NamedTuple):
    left: int
    right: int


Subject = PairField | PairWeight

_NEURONS = (
    QT_TRANSLATE_NOOP("Pairs", "Left neuron {number}"),
    QT_TRANSLATE_NOOP("Pairs", "Right neuron {number}"),
)
_PASSES = (
    QT_TRANSLATE_NOOP("Pairs", "Right to left: {changed:,} changed"),
    QT_TRANSLATE_NOOP("Pairs", "Left to right: {changed:,} changed"),
)


def explain(experiment: PairsExperiment, subject: Subject | None = None) -> Explanation:
    """`subject` is what the user asked about. Without one, the last pass is explained."""
    pairs, state = experiment.pairs, experiment.state
    if isinstance(subject, PairWeight):
        return _weight(pairs, subject)
    if isinstance(subject, PairField):
        sentence = QT_TRANSLATE_NOOP("Pairs", "In its next pass it takes the sign of {vote}.")
        sentence = sentence.format(vote=_vote(state.values[1 - subject.side]))
        title = _NEURONS[subject.side].format(number=subject.neuron + 1)
        return Explanation(title, sentence, _field(pairs, state.values, subject))
    energy = pairs.network.energy(*state.values)
    total = Equation(Term("E", signed("", energy).value), -signed("a^{T}Wb", -energy))
    if state.was is None:
        return Explanation(
            QT_TRANSLATE_NOOP("Pairs", "One side has the cue"),
            QT_TRANSLATE_NOOP("Pairs", "The other is unknown, so the energy is 0. They will answer in turn."),
            (total,),
        )
    side = experiment.receiver(state.position)
    changed = np.flatnonzero(state.was != state.values[side])
    example = int(changed[0]) if len(changed) else 0
    sentence = QT_TRANSLATE_NOOP("Pairs", "{neuron}, like all, takes the sign of {vote}.")
    return Explanation(
        _PASSES[side].format(changed=len(changed)),
        sentence.format(neuron=_NEURONS[side].format(number=example + 1), vote=_vote(state.values[1 - side])),
        (*_field(pairs, state.values, PairField(side, example)), total),
    )


def _vote(sent: Pixels) -> Message:
    if len(sent) <= MOST_TERMS:
        return QT_TRANSLATE_NOOP("Pairs", "the other side’s weighted vote")
    return QT_TRANSLATE_NOOP("Pairs", "the other side’s vote, in which each pair has a share g")


def _field(pairs: Pairs, values: tuple[Pixels, Pixels], subject: PairField) -> tuple[Equation, ...]:
    """Link by link if the other side is small, and otherwise pair by pair."""
    (side, neuron), network, sent = subject, pairs.network, values[1 - subject.side]
    amount = network.fields(side, sent)[neuron]
    field = signed("h", amount if abs(amount) > TIE else 0)
    if len(sent) <= MOST_TERMS:
        own = np.array([neuron])
        weights = (network.block(ALL, own) if side == RIGHT else network.block(own, ALL)).ravel()

        def vote(other: int) -> Expression:
            link = PairWeight(other, neuron) if side == RIGHT else PairWeight(neuron, other)
            voter = Term(f"{'ba'[side]}_{{{other + 1}}}", float(sent[other]))
            return signed(_symbol(link), weights[other], link) * voter

        votes = largest(weights * sent, vote)
    else:
        pulls = network.pulls(side, neuron, sent)
        votes = largest(pulls, lambda index: signed(f"g^{{{index + 1}}}", pulls[index]), most=3)
    answer = network.answer(side, sent, values[side])[neuron]
    result = Term(f"{'ab'[side]}_{{{neuron + 1}}}", float(answer), Tone.CHANGE)
    return Equation(field, votes), Equation(result, call("sgn", field) if field.value else None)


def _symbol(link: PairWeight) -> str:
    return f"w_{{{link.left + 1},{link.right + 1}}}"


def _weight(pairs: Pairs, link: PairWeight) -> Explanation:
    (x, v), (u, y) = (pairs.network.factors[side][:, link[side]].reshape(2, -1) for side in SIDES)

    def share(index: int) -> Expression:
        def term(letter: str, values: np.ndarray) -> Term:
            return signed(f"{letter}^{{{index + 1}}}", values[index])

        if pairs.rule == "kosko":
            return term("x", x) * term("y", y)
        return term("x", x) * term("u", u) + term("v", v) * term("y", y)

    if pairs.rule == "kosko":
        sentence = QT_TRANSLATE_NOOP(
            "Pairs", "Each pair x, y adds 1 if the two neurons agree in it, or else −1."
        )
    else:
        sentence = QT_TRANSLATE_NOOP(
            "Pairs", "Each pair x, y adds products with u and v, its halves less what other pairs share."
        )
    title = QT_TRANSLATE_NOOP("Pairs", "The weight between left {left} and right {right}")
    amounts = x * u + v * y
    return Explanation(
        title.format(left=link.left + 1, right=link.right + 1),
        sentence,
        (Equation(signed(_symbol(link), amounts.sum()), largest(amounts, share)),),
    )


def recalled(experiment: PairsExperiment, sign: int = 1) -> int | None:
    """The pair that both sides show exactly, or with `sign` −1 the pair whose inverse they show."""
    return next(iter(np.flatnonzero(experiment.likeness() == sign).tolist()), None)


def verdict(experiment: PairsExperiment) -> Message:
    """How a finished run ended. There must be a pair."""
    pairs, values = experiment.pairs, experiment.state.values
    if (index := recalled(experiment)) is not None:
        message = QT_TRANSLATE_NOOP("Pairs", "Recalled “{pair}” exactly. Neither side would change.")
    elif (index := recalled(experiment, -1)) is not None:
        message = QT_TRANSLATE_NOOP("Pairs", "Settled on the inverse of “{pair}”, which is stored with it.")
    else:
        index = int(experiment.likeness().argmax())
        message = QT_TRANSLATE_NOOP(
            "Pairs", "Settled on no stored pair: Hamming distance {wrong:,} from “{pair}”."
        )
    wrong = sum(np.count_nonzero(pairs.sides[side].shelf.patterns[index] != values[side]) for side in SIDES)
    return message.format(pair=pairs.caption(index), wrong=wrong)


def trouble(pairs: Pairs) -> Message | None:
    """Why some pair is not held."""
    if pairs.held.all():
        return None
    for side in SIDES:
        patterns = pairs.sides[side].shelf.patterns.astype(np.float32)
        twins = np.argwhere(np.triu(abs(patterns @ patterns.T) == patterns.shape[1], 1))
        for first, second in twins[~pairs.held[twins].all(axis=1)][:1]:
            message = QT_TRANSLATE_NOOP(
                "Pairs", "“{first}” and “{second}” share a half, or its inverse, and it cannot recall both."
            )
            return message.format(first=pairs.caption(first), second=pairs.caption(second))
    if pairs.rule == "kosko":
        return QT_TRANSLATE_NOOP("Pairs", "These pairs are too alike for Kosko’s rule to hold them all.")
    return QT_TRANSLATE_NOOP("Pairs", "There are too few neurons to hold all these pairs apart.")
