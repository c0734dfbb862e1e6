import pytest
from hypothesis import given

from nnsim.documents import lessons
from nnsim.engine.core.formula import Equation, Explanation
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.run import Moment
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import editing
from nnsim.engine.network.exercises import exercise_of, next_question, variant_of
from nnsim.engine.network.optimizers import OPTIMIZERS
from tests.formulas import assert_adds_up, evaluate
from tests.networks import experiment_of, parameters, random_experiments


@pytest.mark.parametrize(
    ("substep", "typed", "remark"),
    [
        (0, "0.5933", "Right"),
        (0, "0,59", "Right"),
        (0, "0.6", "more digits"),
        (0, "0.5069", "bias was forgotten"),
        (0, "0.3775", "the sum n"),
        (0, "0.77", "Not yet"),
        (4, "0.5967", "½ was forgotten"),
        (5, "0.7414", "slope f′ was left out"),
        (5, "-0.1385", "sign is reversed"),
        (9, "0.4087", "Right"),
        (9, "0.4913", "would raise the error"),
    ],
)
def test_answers_to_mazurs_example_are_marked(substep, typed, remark):
    run = lessons.load("one-step").experiment
    run.go(Moment(0, substep))
    mark = next_question(run).mark(typed)
    assert remark in str(mark.remark)
    assert mark.right == (str(mark.remark) == "Right.")


@given(random_experiments(methods=list(OPTIMIZERS)))
def test_there_is_always_a_next_question_and_its_answer_is_accepted(run):
    while run.state.position < 1 and (question := next_question(run)):
        assert_adds_up(question.working)
        assert question.mark(repr(float(question.asked.value))).right
        run.go(question.answered_at)
    assert run.state.position >= 1


def test_a_worksheets_key_agrees_with_a_run_from_its_givens():
    original, starts = lessons.load("xor").experiment, set()
    for variant in range(6):
        exercise = exercise_of(variant_of(original, variant))
        *weights, p, t, rate = (evaluate(each.result) for each in exercise.givens)
        start = [value for matrix in weights for value in matrix.ravel()]
        run = experiment_of([2, 3, 1], ["logsig"] * 2, Samples.of(p.T, t.T), start, rate=rate)
        run.go(Moment(1))
        key = [each for each in exercise.working if isinstance(each, Equation)]
        assert_adds_up(Explanation(None, None, key))
        assert all(each.result.ref for each in key)
        assert sorted(each.result.value for each in key if each.result.symbol.endswith("′")) == sorted(
            parameters(run)
        )
        assert exercise == exercise_of(variant_of(original, variant))
        starts.add(tuple(start))
    assert len(starts) == 6


def test_a_large_network_gets_no_worksheet():
    run = lessons.load("spirals").experiment
    run.edit(lambda state: editing.set_method(state, "descent"))
    with pytest.raises(Refusal, match="30 weights"):
        variant_of(run, 0)
