"""Every formula that is shown must come to the value that the engine computed."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnsim.engine.core.formula import Equation, Explanation
from nnsim.engine.core.run import Moment
from nnsim.engine.network.explain.answers import contributing, explain_step, explain_subject, working
from nnsim.engine.network.explain.terms import Subject
from nnsim.engine.network.optimizers import OPTIMIZERS
from nnsim.engine.network.settings import Notation
from nnsim.engine.network.snapshot import show_inputs, show_row, show_run
from tests.formulas import assert_adds_up, terms
from tests.networks import SLOPED, SMOOTH, experiment_of, problem, random_experiments

ANY_RUN = random_experiments(methods=list(OPTIMIZERS), activations=[*SLOPED, "hardlim", "hardlims"])
NOTATIONS = st.builds(Notation, downhill_delta=st.booleans(), threshold=st.booleans())


def subjects(snapshot):
    wiring = snapshot.wiring
    links = map(wiring.link, np.flatnonzero(wiring.present))
    about_neurons = [
        Subject(kind, each) for kind in ("value", "layer", "error", "delta") for each in wiring.ids
    ]
    about_weights = [Subject("weight", link.target, link.source) for link in links]
    return [subject for subject in about_neurons + about_weights if subject.exists(snapshot)]


@settings(max_examples=120)
@given(ANY_RUN, NOTATIONS, st.integers(0, 3))
def test_every_answer_adds_up(run, notation, position):
    run.notation = notation
    run.go(Moment(position))
    for snapshot in (show_run(run), show_row(run, 0), show_inputs(run, run.state.samples.inputs[0] + 1)):
        for subject in subjects(snapshot):
            assert_adds_up(explain_subject(snapshot, subject))
        assert_adds_up(
            Explanation(None, None, [each for each in working(snapshot) if isinstance(each, Equation)])
        )


@given(ANY_RUN, NOTATIONS, st.sampled_from(["neuron", "layer", "sample"]))
def test_every_step_adds_up(run, notation, size):
    run.notation = notation
    while run.state.position < 2:
        assert_adds_up(explain_step(show_run(run, size)))
        run.go(run.neighbour(size, forward=True))


@given(random_experiments(methods=["descent", "adam"], activations=SMOOTH), NOTATIONS)
def test_a_weights_explanation_has_the_runs_next_value_and_a_check_that_agrees(run, notation):
    run.notation = notation
    snapshot, later = show_run(run), run.copy()
    later.go(Moment(1))
    after = snapshot.written(later.state.network.parameters)
    for subject in (each for each in subjects(snapshot) if each.kind == "weight"):
        results = {
            each.result.symbol[:-1]: each.result.value
            for each in explain_subject(snapshot, subject).equations
        }
        new = next(
            each for each in explain_subject(snapshot, subject).equations if each.result.symbol.endswith("′")
        )
        assert new.result.value == after[snapshot.wiring.slot(subject.link)]
        assert results["ΔE/Δ"] == pytest.approx(results["∂E/∂"], abs=1e-7)


def test_terms_lead_back_to_the_inputs_and_light_their_links():
    snapshot = show_run(experiment_of([2, 3, 1], ["logsig", "logsig"], problem("xor")))
    reached, waiting = set(), [Subject("error", 5)]
    while waiting:
        subject = waiting.pop()
        if subject is not None and subject not in reached:
            reached.add(subject)
            shown = explain_subject(snapshot, subject).equations
            waiting += [
                getattr(term, "subject", None)
                for each in shown
                if each.expression
                for term in terms(each.expression)
            ]
    assert {Subject("value", 0), Subject("value", 1), Subject("delta", 2), Subject("weight", 2, 0)} <= reached
    lit = {
        tuple(snapshot.wiring.link(slot))
        for slot in np.flatnonzero(contributing(snapshot, Subject("weight", 3, 0)))
    }
    assert lit == {(0, 3), (3, 5)}


def test_long_sums_are_shortened_and_still_add_up():
    run = experiment_of(
        [2, 30, 10], ["tansig", "softmax"], problem("blobs", classes=10), batch=0, loss="cross_entropy"
    )
    snapshot = show_run(run)
    for subject in (Subject("value", 32), Subject("delta", 2), Subject("weight", 2, 0), Subject("layer", 2)):
        explanation = explain_subject(snapshot, subject)
        assert_adds_up(explanation)
        assert all(len(terms(each.expression)) < 25 for each in explanation.equations)
