import numpy as np
import pytest

from nnsim.engine.core.formula import Equation
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.pixels import from_ink
from nnsim.engine.core.run import Moment
from nnsim.engine.hopfield import exercises
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.experiment import MemoryExperiment
from nnsim.engine.hopfield.patterns import Cue, Shelf
from nnsim.engine.hopfield.settings import RecallSettings


def typed(**settings):
    weights = np.array([[0.0, 2, -1], [2, 0, -2], [-1, -2, 0]])
    design = Design(
        Shelf.empty((1, 3)), RecallSettings(rule="manual", **settings), np.array([1.0, 0, 0]), weights
    )
    return MemoryExperiment(design, Cue.of(np.array([[-1, 1, -1]], np.int8)))


def stored(shape, **settings):
    pictures = from_ink(np.random.default_rng(0).random((3, *shape)) < 0.5)
    return MemoryExperiment(
        Design(Shelf(pictures[:2], ("a", "b")), RecallSettings(**settings)), Cue.of(pictures[2])
    )


def test_a_question_names_the_common_slips():
    question = exercises.question(typed(update="fixed"))  # h₁ = 2·1 + (−1)(−1) − 1
    assert question.mark("2").right
    assert "sign" in str(question.mark("-2").remark)
    assert "forgotten" in str(question.mark("3").remark)
    assert "not added" in str(question.mark("4").remark)
    assert [right for _, right in question.choices] == [True, False]


@pytest.mark.parametrize("update", ["random", "block", "parallel"])
def test_questions_foretell_the_run(update):
    experiment = stored((5, 5), update=update, block=4, rule="storkey")
    while question := exercises.question(experiment):
        neuron, before = question.asked.ref.owner, experiment.state.values
        assert experiment.value(question.asked.ref) == question.asked.value
        assert question.asked.value == pytest.approx(before @ experiment.design.network.matrix()[:, neuron])
        experiment.go(question.answered_at)
        assert question.choices[0][1] == (experiment.state.values[neuron] != before[neuron])
    assert experiment.finished
    assert experiment.state.position


@pytest.mark.parametrize(
    "experiment",
    [
        typed(),
        typed(update="parallel"),
        typed(binary=True, ties_rise=True),
        stored((1, 5), rule="hebb", whole=True),
    ],
)
@pytest.mark.parametrize("number", range(5))
def test_the_key_follows_from_the_givens_and_agrees_with_the_engine(experiment, number):
    posed = exercises.variant(experiment, number)
    exercise, settings = exercises.exercise(posed), posed.design.settings
    w, theta, v = (
        np.array([[term.value for term in row] for row in each.result.rows]) for each in exercise.givens
    )
    theta, v, position = theta[:, 0], v[:, 0], 0
    for item in exercise.working[1:]:
        if not isinstance(item, Equation):
            fields, position = v @ w - theta, position + 1
            continue
        symbol, value = item.result.symbol, item.result.value
        if symbol == "E":
            assert value == pytest.approx(-v @ w @ v / 2 + theta @ v)
            posed.go(Moment(position))
            assert np.array_equal(posed.state.values > 0, v > 0)
            continue
        j = int(symbol[3]) - 1
        if symbol[0] == "h":
            assert value == pytest.approx(fields[j])
        else:
            if fields[j] or settings.ties_rise:
                v[j] = 1 if fields[j] >= 0 else 0 if settings.binary else -1
            assert value == v[j]
    assert position


@pytest.mark.parametrize("settings", [{}, {"update": "parallel"}, {"binary": True, "ties_rise": True}])
def test_each_blank_of_a_worksheet_names_its_number_in_the_run(settings):
    posed, done = exercises.variant(typed(**settings), 1), 0
    for item in exercises.exercise(posed).working[1:]:
        if not isinstance(item, Equation):
            done += 1
            continue
        # A row's energy is that after its update, and its other numbers are those before.
        posed.go(Moment(done if item.result.symbol == "E" else done - 1))
        assert posed.value(item.result.ref) == pytest.approx(item.result.value)


def test_variants_are_seeded_and_differ():
    first, second = (
        [exercises.exercise(exercises.variant(typed(), n)).givens for n in range(8)] for _ in "12"
    )
    assert first == second
    assert len(set(first)) == 8


def test_a_large_memory_has_no_worksheet():
    with pytest.raises(Refusal, match="limit is 9 neurons, not 25"):
        exercises.variant(stored((5, 5)), 0)
