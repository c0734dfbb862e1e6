"""A memory's quiz questions and worksheets."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.exercises import SIGN_REVERSED, Exercise, Question, Slip
from nnsim.engine.core.formula import Equation, Explanation, Term, call
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.core.pixels import UNKNOWN, Pixels, from_ink
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.terms import given_matrix
from nnsim.engine.hopfield import explain
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, spell
from nnsim.engine.hopfield.recall import RecallState

MOST_ON_PAPER = 9  # neurons whose matrix fits across a page
FIELDS_ON_PAPER = 5  # unless one update takes more


def question(experiment: MemoryExperiment) -> Question | None:
    """About the very next update whatever the step size, since the next flip would always be a flip.

    Of a group of neurons, it asks about the first.
    """
    if experiment.finished or (following := _following(experiment)).last is None:
        return None
    design, state, neuron = experiment.design, experiment.state, int(following.last.neurons[0])
    formula = explain.field_equation if design.small else explain.field_by_memory
    value, equation = int(state.values[neuron]), formula(design, state.values, neuron)
    field, threshold = equation.result, float(design.shown_thresholds[neuron])
    assert isinstance(field, Term)
    changes = bool(following.values[neuron] != value)
    title, sentence = _WHETHER, _VOTES if design.small else _PULLS
    choices: tuple[tuple[Message, bool], ...] = ((_FLIPS, changes), (_STAYS, not changes))
    if value == UNKNOWN or design.settings.heat(state.position // experiment.updates_per_sweep):
        title, choices = _WHAT, ()
    working = Explanation(
        title.format(neuron=explain.neuron_name(design, neuron)),
        sentence.format(value=spell(value, design.settings.binary)),
        (equation,),
    )
    slips = (
        Slip(field.value + threshold, _THRESHOLD_FORGOTTEN),
        Slip(-field.value, SIGN_REVERSED),
        Slip(field.value + 2 * threshold, _THRESHOLD_ADDED),
    )
    return Question(working, field, experiment.moment._replace(position=state.position + 1), slips, choices)


def _following(experiment: MemoryExperiment) -> RecallState:
    """The user may have given the next turn to a neuron of their choice, and then stepped back."""
    position = experiment.state.position + 1
    edit = experiment.timeline.entry_at(position)
    chosen = edit.position == position and edit.last
    return edit if chosen else experiment.design.dynamics.advance(experiment.state, 1)


def variant(experiment: MemoryExperiment, number: int) -> MemoryExperiment:
    """At its start and at zero temperature. After number 0, the network and cue are drawn afresh."""
    design = replace(experiment.design, settings=replace(experiment.design.settings, temperature=0.0))
    if design.size > MOST_ON_PAPER:
        raise Refusal(_TOO_LARGE, limit=MOST_ON_PAPER, size=design.size)
    made = MemoryExperiment(design, experiment.cue)
    random = np.random.default_rng([design.settings.seed, number, 4])
    for _ in range(20 if number else 0):  # until something happens
        cue = Cue.of(from_ink(random.random(design.shelf.shape) < 0.5))
        made = MemoryExperiment(_redrawn(design, random), cue)
        if made.design.dynamics.advance(made.state, _updates(design)).flips:
            break
    return made


def _redrawn(design: Design, random: np.random.Generator) -> Design:
    size, settings = design.size, replace(design.settings, seed=int(random.integers(10**9)))
    if design.typed is None and len(design.shelf):
        pictures = from_ink(random.random(design.shelf.pictures.shape) < 0.5)
        return replace(design, settings=settings, shelf=replace(design.shelf, pictures=pictures))
    drawn = random.choice([-3.0, -2, -1, 1, 2, 3], (size, size))
    weights = np.triu(drawn, 1) + np.tril(drawn.T if design.network.weights.symmetric else drawn, -1)
    thresholds = random.integers(-2, 3, size).astype(float)
    return Design(design.shelf, replace(settings, rule="manual"), thresholds, weights)


def exercise(experiment: MemoryExperiment) -> Exercise:
    """The first updates of a `variant`, by hand."""
    design, values = experiment.design, experiment.state.values
    givens = (
        _given("W", design.table[:-1]),
        _given("θ", design.shown_thresholds[:, None]),
        _given("v", explain.shown_values(design, values)[:, None]),
    )
    task = _TASK.format(
        function=_function(design), tie=_TIE_RISES if design.settings.ties_rise else _TIE_KEEPS
    )
    return Exercise(task, givens, tuple(_working(design, values)))


def _updates(design: Design) -> int:
    return max(1, FIELDS_ON_PAPER // design.dynamics.group)


def _function(design: Design) -> str:
    return "hardlim" if design.settings.binary else "sgn"


def _given(symbol: str, numbers: Floats) -> Equation:
    return Equation(given_matrix(symbol, numbers.round(3) + 0.0))


def _working(design: Design, values: Pixels) -> Iterator[Message | Equation]:
    network, dynamics = design.network, design.dynamics
    yield _START
    yield explain.energy_equation(design, values, float(network.energy(values)))
    for update in range(_updates(design)):
        sweep, update_index = divmod(update, dynamics.updates_per_sweep)
        neurons = dynamics.order(sweep)[update_index * dynamics.group :][: dynamics.group]
        before, values = values, values.copy()
        values[neurons] = network.decide(network.fields(before, neurons), before[neurons])
        numbers = ", ".join(str(neuron + 1) for neuron in neurons)
        yield (_ONE if len(neurons) == 1 else _SEVERAL).format(numbers=numbers)
        for neuron in neurons.tolist():
            field = explain.field_equation(design, before, neuron)
            value = float(explain.shown_values(design, values)[neuron])
            result = Term(f"v_{{{neuron + 1}}}", value, ref=ValueRef("next_output", neuron))
            yield from (field, Equation(result, call(_function(design), field.result)))
        yield explain.energy_equation(design, values, float(network.energy(values)))


_WHETHER = Message("MemoryQuiz", "{neuron}: will it flip?")
_WHAT = Message("MemoryQuiz", "{neuron}: what is its field?")
_VOTES = Message("MemoryQuiz", "It is {value} now. Add up the weighted votes to find its field h.")
_PULLS = Message("MemoryQuiz", "It is {value} now. Add up each memory’s pull g to find its field h.")
_FLIPS = Message("MemoryQuiz", "It flips")
_STAYS = Message("MemoryQuiz", "It stays")
_THRESHOLD_FORGOTTEN = Message("MemoryQuiz", "The threshold is forgotten: subtract θ from the sum.")
_THRESHOLD_ADDED = Message("MemoryQuiz", "The threshold is subtracted, not added.")
_TOO_LARGE = Message(
    "MemoryQuiz",
    "A worksheet is worked by hand, so its limit is {limit} neurons, not {size:,}. Choose a smaller grid.",
)
_TASK = Message(
    "MemoryQuiz",
    "Row i, column j of W is the weight from neuron i to neuron j. Start from the state v. For each update "
    "find the field h = Σ w·v − θ, the neuron’s new value {function}(h), and the energy "
    "E = −½ vᵀWv + θᵀv. {tie}",
)
_TIE_KEEPS = Message("MemoryQuiz", "A zero field leaves a neuron as it is.")
_TIE_RISES = Message("MemoryQuiz", "A zero field turns a neuron on.")
_START = Message("MemoryQuiz", "At the start")
_ONE = Message("MemoryQuiz", "Update neuron {numbers}")
_SEVERAL = Message("MemoryQuiz", "Update neurons {numbers} at once")
