"""A network's next number as a question, and one whole update as an exercise."""

from dataclasses import replace

import numpy as np

from nnsim.engine.core.exercises import SIGN_REVERSED, Exercise, Question, Slip
from nnsim.engine.core.formula import Equation, Explanation, Matrix, Term
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.core.terms import given_matrix
from nnsim.engine.network.experiment import NetworkExperiment
from nnsim.engine.network.explain.answers import explain_step, working
from nnsim.engine.network.explain.terms import Terms
from nnsim.engine.network.explain.weights import WeightTerms
from nnsim.engine.network.network import Network
from nnsim.engine.network.schedule import Phase
from nnsim.engine.network.snapshot import StepSnapshot

MOST_WEIGHTS_ON_PAPER = 30
MOST_ROWS_ON_PAPER = 4


def next_question(experiment: NetworkExperiment) -> Question | None:
    later = experiment.copy()
    for _ in range(2):  # The run may rest between two updates.
        moment = later.neighbour("neuron", forward=True)
        if moment is None:
            return None
        later.go(moment)
        if later.substep:
            break
    snapshot = later.snapshot()
    if snapshot.phase is None:
        return None
    explanation, index = explain_step(snapshot), int(snapshot.actors[-1])
    if snapshot.phase is Phase.UPDATE:
        return _about_weight(snapshot, explanation, index, later.moment)
    asked = explanation.equations[-1].result
    assert isinstance(asked, Term)
    slips_of = {Phase.FORWARD: _value_slips, Phase.ERROR: _error_slips, Phase.BACKWARD: _delta_slips}
    slips = (*slips_of[snapshot.phase](snapshot, index), Slip(-asked.value, SIGN_REVERSED))
    return Question(explanation, asked, later.moment, slips)


def _value_slips(snapshot: StepSnapshot, index: int) -> list[Slip]:
    block = snapshot.wiring.blocks[snapshot.wiring.depths[index] - 1]
    rank, sums = index - block.neurons.start, snapshot.n[block.neurons, None]
    biases = snapshot.before[block.slots[:, -1:]]

    def output(n: np.ndarray) -> float:
        return float(block.layer.f.apply(n)[rank, 0])

    if snapshot.notation.threshold:
        forgotten = Message("Quiz", "The threshold was forgotten.")
        reversed_sign = Message("Quiz", "The threshold's sign is reversed: it is taken away.")
    else:
        forgotten = Message("Quiz", "The bias was forgotten.")
        reversed_sign = Message("Quiz", "The bias's sign is reversed: it is added.")
    return [
        Slip(output(sums - biases), forgotten),
        Slip(output(sums - 2 * biases), reversed_sign),
        Slip(snapshot.n[index], Message("Quiz", "That is the sum n. Now apply the activation.")),
        Slip(output(-sums), Message("Quiz", "The sign of n is reversed.")),
    ]


def _error_slips(snapshot: StepSnapshot, index: int) -> list[Slip]:
    settings, error = snapshot.settings, float(snapshot.update.errors[snapshot.column])
    if settings.loss != "squared" or settings.method == "perceptron":
        return []
    share = 0.5 if settings.halved else 1.0
    halving = Slip(2 * error, Message("Quiz", "The ½ was forgotten."))
    if not settings.halved:
        halving = Slip(error / 2, Message("Quiz", "Here the error has no ½."))
    unsquared = Message("Quiz", "The miss was not squared.")
    return [
        halving,
        Slip(share * snapshot.misses.sum(), unsquared),
        Slip(share * np.abs(snapshot.misses).sum(), unsquared),
    ]


def _delta_slips(snapshot: StepSnapshot, index: int) -> list[Slip]:
    terms = Terms(snapshot)
    slope = terms.slope(index).value
    if index >= snapshot.wiring.outputs.start and snapshot.settings.loss == "cross_entropy":
        needless = Message("Quiz", "Under cross-entropy the slope is not needed.")
        return [Slip(snapshot.deltas[index] * slope, needless)]
    slips = [Slip(terms.error_share(index).value, Message("Quiz", "The slope f′ was left out."))]
    if index < snapshot.wiring.outputs.start:
        ahead = snapshot.deltas[terms.outgoing(index).targets].sum()
        slips.append(Slip(ahead * slope, Message("Quiz", "The weight was left out.")))
    return slips


def _about_weight(snapshot: StepSnapshot, step: Explanation, index: int, moment: Moment) -> Question:
    """Of a neuron's weights, the one that changes most."""
    slots = Terms(snapshot).incoming(index)
    own = WeightTerms(snapshot, int(slots[np.abs(snapshot.update.outcome[0][slots]).argmax()]))
    old, change = own.weight.value, own.change.value
    slips = [Slip(old - change, _UPHILL), Slip(change, _ONLY_THE_CHANGE)]
    if snapshot.settings.method in _METHODS:
        slips.append(Slip(old + change / snapshot.settings.rate, _NO_RATE))
    equations = own.update_equations(brief=True)
    if snapshot.settings.by_slopes and len(snapshot.update.rows) > 1:
        equations = (own.gradient_equation(), *equations)
    return Question(replace(step, equations=equations), own.new_weight, moment, tuple(slips))


def variant_of(experiment: NetworkExperiment, variant: int) -> StepSnapshot:
    """The coming update. Past variant 0 the weights are new ones of one decimal, and the rows move on."""
    state = experiment.state
    rows = len(state.rows(state.epoch, state.batch_index))
    if state.settings.method not in _METHODS:
        raise Refusal(_OTHER_METHOD)
    if state.network.wiring.present.sum() > MOST_WEIGHTS_ON_PAPER or not 0 < rows <= MOST_ROWS_ON_PAPER:
        raise Refusal(_TOO_LARGE, weights=MOST_WEIGHTS_ON_PAPER, rows=MOST_ROWS_ON_PAPER)
    # The paper shows four decimals, so the key must start from no more.
    parameters, samples = state.network.parameters.round(4), state.samples
    if variant:
        rng = np.random.default_rng([state.settings.seed, variant])
        drawn = rng.integers(1, 10, len(parameters)) * rng.choice([-1, 1], len(parameters)) / 10
        parameters = drawn * state.network.wiring.present + 0.0
    samples = replace(samples, inputs=samples.inputs.round(4), targets=samples.targets.round(4))
    network = Network(state.network.wiring, parameters)
    fresh = NetworkExperiment(replace(state, network=network, samples=samples))
    fresh.notation, fresh.drawing = experiment.notation, experiment.drawing
    batch_index = (state.batch_index + variant) % state.batches_per_epoch
    fresh.timeline.edit(replace(fresh.state, epoch=state.epoch, batch_index=batch_index))
    return replace(fresh.snapshot(), concealed=True)


def exercise_of(snapshot: StepSnapshot) -> Exercise:
    settings, terms = snapshot.settings, Terms(snapshot)
    givens: list[Term | Matrix] = []
    for depth, block in enumerate(snapshot.wiring.blocks, start=1):
        weights, biases = block.views(snapshot.written(snapshot.before))
        givens.append(given_matrix(f"W^{{{depth}}}", weights))
        givens.append(given_matrix(f"{snapshot.notation.bias_letter}^{{{depth}}}", biases))
    batch = snapshot.update.batch
    givens += [given_matrix("p", batch.inputs), given_matrix("t", batch.targets), Term("η", settings.rate)]
    if settings.decay and settings.method == "descent":
        givens.append(Term("λ", settings.decay))
    task = Message(
        "Worksheet",
        "Work one update of {method} to four digits. The activations are {activations}. "
        "{net}; {rule}. Any weight with a lock stays as it is.",
    )
    activations = ", ".join(terms.activation(block.neurons.start) for block in snapshot.wiring.blocks)
    net = "n = Wp − θ" if snapshot.notation.threshold else "n = Wp + b"
    method, rule = _METHODS[settings.method], _conventions(snapshot)
    task = task.format(method=method, activations=activations, net=net, rule=rule)
    return Exercise(task, tuple(map(Equation, givens)), tuple(working(snapshot)))


def _conventions(snapshot: StepSnapshot) -> Message | str:
    settings = snapshot.settings
    error = {
        "squared": "E = ½Σe²" if settings.halved else "E = Σe²",
        "cross_entropy": "E = −Σ t ln a",
        "hinge": "E = Σ max(0, 1 − t·a)",
    }[settings.loss]
    if settings.loss == "cross_entropy" and snapshot.wiring.layers[-1].activation == "logsig":
        error += " − Σ (1 − t) ln(1 − a)"
    sign = "−" * snapshot.notation.downhill_delta
    rule = f"{error}; δ = {sign}∂E/∂n" if settings.by_slopes else "Δw = η(t − a)p"
    if len(snapshot.update.rows) == 1:
        return rule
    if settings.averaged:
        return Message("Worksheet", "{rule}, averaged over the columns of p").format(rule=rule)
    return Message("Worksheet", "{rule}, summed over the columns of p").format(rule=rule)


_METHODS = {
    "descent": Message("Worksheet", "back-propagation"),
    "perceptron": Message("Worksheet", "the perceptron rule"),
}
_UPHILL = Message("Quiz", "The sign is reversed: that step would raise the error.")
_ONLY_THE_CHANGE = Message("Quiz", "That is the change. Add it to the old weight.")
_NO_RATE = Message("Quiz", "The rate η was left out.")
_OTHER_METHOD = Message("Worksheet", "A worksheet needs Back-prop or Perceptron as its method.")
_TOO_LARGE = Message(
    "Worksheet", "A worksheet takes up to {weights} weights and biases, and 1 to {rows} samples an update."
)
