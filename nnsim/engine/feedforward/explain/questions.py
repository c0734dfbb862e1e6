"""A network's next number as a question, and one whole update as an exercise."""

from dataclasses import replace

import numpy as np

from nnsim.engine.exercises import SIGN_REVERSED, Exercise, Question, Slip
from nnsim.engine.experiment import Moment
from nnsim.engine.feedforward.experiment import NetworkExperiment
from nnsim.engine.feedforward.explain.answers import explain_step, working
from nnsim.engine.feedforward.explain.terms import Terms
from nnsim.engine.feedforward.explain.weights import WeightTerms
from nnsim.engine.feedforward.network import Network
from nnsim.engine.feedforward.script import Phase
from nnsim.engine.feedforward.showing import Showing, show_run
from nnsim.engine.formula import Equation, Explanation, Matrix, Term
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Message, Refusal

MOST_WEIGHTS_ON_PAPER = 30
MOST_ROWS_ON_PAPER = 4


def next_question(experiment: NetworkExperiment) -> Question | None:
    later = experiment.copy()
    for _ in range(2):  # The run may rest between two updates.
        moment = later.neighbour("neuron", forward=True)
        if moment is None:
            return None
        later.go(moment)
        if later.beat:
            break
    showing = show_run(later)
    if showing.phase is None:
        return None
    explanation, index = explain_step(showing), int(showing.actors[-1])
    if showing.phase is Phase.UPDATE:
        return _about_weight(showing, explanation, index, later.moment)
    asked = explanation.equations[-1].result
    assert isinstance(asked, Term)
    slips = {Phase.FORWARD: _value_slips, Phase.ERROR: _error_slips, Phase.BACKWARD: _delta_slips}[
        showing.phase
    ]
    return Question(
        explanation, asked, later.moment, (*slips(showing, index), Slip(-asked.value, SIGN_REVERSED))
    )


def _value_slips(showing: Showing, index: int) -> list[Slip]:
    block = showing.wiring.blocks[showing.wiring.depths[index] - 1]
    rank, sums = index - block.neurons.start, showing.n[block.neurons, None]
    biases = block.views(showing.before)[1]

    def output(n: np.ndarray) -> float:
        return float(block.activation.apply(n)[rank, 0])

    if showing.notation.threshold:
        forgotten = QT_TRANSLATE_NOOP("Quiz", "The threshold was forgotten.")
        reversed_sign = QT_TRANSLATE_NOOP("Quiz", "The threshold's sign is reversed: it is taken away.")
    else:
        forgotten = QT_TRANSLATE_NOOP("Quiz", "The bias was forgotten.")
        reversed_sign = QT_TRANSLATE_NOOP("Quiz", "The bias's sign is reversed: it is added.")
    return [
        Slip(output(sums - biases), forgotten),
        Slip(output(sums - 2 * biases), reversed_sign),
        Slip(showing.n[index], QT_TRANSLATE_NOOP("Quiz", "That is the sum n. Now apply the activation.")),
        Slip(output(-sums), QT_TRANSLATE_NOOP("Quiz", "The sign of n is reversed.")),
    ]


def _error_slips(showing: Showing, index: int) -> list[Slip]:
    settings, error = showing.settings, float(showing.update.errors[showing.column])
    if settings.loss != "squared" or settings.method == "perceptron":
        return []
    share = 0.5 if settings.halved else 1.0
    halving = Slip(2 * error, QT_TRANSLATE_NOOP("Quiz", "The ½ was forgotten."))
    if not settings.halved:
        halving = Slip(error / 2, QT_TRANSLATE_NOOP("Quiz", "Here the error has no ½."))
    unsquared = QT_TRANSLATE_NOOP("Quiz", "The miss was not squared.")
    return [
        halving,
        Slip(share * showing.misses.sum(), unsquared),
        Slip(share * np.abs(showing.misses).sum(), unsquared),
    ]


def _delta_slips(showing: Showing, index: int) -> list[Slip]:
    terms, trace = Terms(showing), showing.update.trace
    blame = showing.notation.delta_sign * trace.blame[index, showing.column]
    if index >= showing.wiring.outputs.start and showing.settings.loss == "cross_entropy":
        needless = QT_TRANSLATE_NOOP("Quiz", "Under cross-entropy the slope is not needed.")
        return [Slip(showing.deltas[index] * terms.slope(index).value, needless)]
    slips = [Slip(blame, QT_TRANSLATE_NOOP("Quiz", "The slope f′ was left out."))]
    if index < showing.wiring.outputs.start:
        ahead = showing.deltas[showing.wiring.ends[1][terms.outgoing(index)]].sum()
        slips.append(
            Slip(ahead * terms.slope(index).value, QT_TRANSLATE_NOOP("Quiz", "The weight was left out."))
        )
    return slips


def _about_weight(showing: Showing, step: Explanation, index: int, moment: Moment) -> Question:
    """Of a neuron's weights, the one that changes most."""
    slots = Terms(showing).incoming(index)
    own = WeightTerms(showing, int(slots[np.abs(showing.update.outcome[0][slots]).argmax()]))
    old, change = own.weight.value, own.change.value
    slips = [
        Slip(
            old - change, QT_TRANSLATE_NOOP("Quiz", "The sign is reversed: that step would raise the error.")
        ),
        Slip(change, QT_TRANSLATE_NOOP("Quiz", "That is the change. Add it to the old weight.")),
    ]
    if showing.settings.method in ("descent", "perceptron"):
        slips.append(
            Slip(old + change / showing.settings.rate, QT_TRANSLATE_NOOP("Quiz", "The rate η was left out."))
        )
    equations = own.update_equations(brief=True)
    if showing.settings.by_slopes and len(showing.update.rows) > 1:
        equations = (own.gradient_equation(), *equations)
    return Question(replace(step, equations=equations), own.new, moment, tuple(slips))


def variant_of(experiment: NetworkExperiment, variant: int) -> Showing:
    """The coming update. Past variant 0 the weights are new ones of one decimal, and the rows move on."""
    state = experiment.state
    rows = len(state.rows(state.epoch, state.turn))
    if state.settings.method not in ("descent", "perceptron"):
        raise Refusal(
            QT_TRANSLATE_NOOP("Worksheet", "A worksheet needs Back-prop or Perceptron as its method.")
        )
    if state.network.wiring.present.sum() > MOST_WEIGHTS_ON_PAPER or not 0 < rows <= MOST_ROWS_ON_PAPER:
        raise Refusal(
            QT_TRANSLATE_NOOP(
                "Worksheet",
                "A worksheet takes up to {weights} weights and biases, and 1 to {rows} samples an update.",
            ),
            weights=MOST_WEIGHTS_ON_PAPER,
            rows=MOST_ROWS_ON_PAPER,
        )
    # The paper shows four decimals, so the key must start from no more.
    parameters, samples = state.network.parameters.round(4), state.samples
    if variant:
        rng = np.random.default_rng([state.settings.seed, variant])
        drawn = rng.integers(1, 10, len(parameters)) * rng.choice([-1, 1], len(parameters)) / 10
        parameters = drawn * state.network.wiring.present + 0.0
    samples = replace(samples, inputs=samples.inputs.round(4), targets=samples.targets.round(4))
    fresh = NetworkExperiment(
        replace(state, network=Network(state.network.wiring, parameters), samples=samples)
    )
    fresh.notation, fresh.drawing = experiment.notation, experiment.drawing
    fresh.timeline.edit(replace(fresh.state, epoch=state.epoch, turn=(state.turn + variant) % state.turns))
    return replace(show_run(fresh), concealed=True)


def exercise_of(showing: Showing) -> Exercise:
    settings, terms = showing.settings, Terms(showing)
    givens: list[Term | Matrix] = []
    for depth, block in enumerate(showing.wiring.blocks, start=1):
        weights, biases = block.views(showing.written(showing.before))
        givens += [
            _matrix(f"W^{{{depth}}}", weights),
            _matrix(f"{showing.notation.bias_letter}^{{{depth}}}", biases),
        ]
    trace = showing.update.trace
    givens += [
        _matrix("p", trace.a[: showing.wiring.sizes[0]]),
        _matrix("t", trace.targets),
        Term("η", settings.rate),
    ]
    if settings.decay and settings.method == "descent":
        givens.append(Term("λ", settings.decay))
    task = QT_TRANSLATE_NOOP(
        "Worksheet",
        "Work one update of {method} to four digits. The activations are {activations}. "
        "{net}; {rule}. Any weight with a lock stays as it is.",
    )
    return Exercise(
        task.format(
            method=_METHODS[settings.method],
            activations=", ".join(terms.activation(block.neurons.start) for block in showing.wiring.blocks),
            net="n = Wp − θ" if showing.notation.threshold else "n = Wp + b",
            rule=_conventions(showing),
        ),
        tuple(map(Equation, givens)),
        tuple(working(showing)),
    )


def _matrix(symbol: str, values: np.ndarray) -> Matrix:
    return Matrix(symbol, tuple(tuple(Term("", value) for value in row) for row in values.tolist()))


def _conventions(showing: Showing) -> Message | str:
    settings = showing.settings
    error = {
        "squared": "E = ½Σe²" if settings.halved else "E = Σe²",
        "cross_entropy": "E = −Σ t ln a",
        "hinge": "E = Σ max(0, 1 − t·a)",
    }[settings.loss]
    if settings.loss == "cross_entropy" and showing.wiring.layers[-1].activation == "logsig":
        error += " − Σ (1 − t) ln(1 − a)"
    rule = (
        f"{error}; δ = {'−' * showing.notation.downhill_delta}∂E/∂n"
        if settings.by_slopes
        else "Δw = η(t − a)p"
    )
    if len(showing.update.rows) == 1:
        return rule
    if settings.averaged:
        return QT_TRANSLATE_NOOP("Worksheet", "{rule}, averaged over the columns of p").format(rule=rule)
    return QT_TRANSLATE_NOOP("Worksheet", "{rule}, summed over the columns of p").format(rule=rule)


_METHODS = {
    "descent": QT_TRANSLATE_NOOP("Worksheet", "back-propagation"),
    "perceptron": QT_TRANSLATE_NOOP("Worksheet", "the perceptron rule"),
}
