"""Every formula that is shown must come to the value that the engine computed."""

from functools import partial

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnsim.engine.core.formula import Equation, Explanation
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.network import editing
from nnsim.engine.network.explain.answers import contributing, explain, working
from nnsim.engine.network.optimizers import OPTIMIZERS
from nnsim.engine.network.settings import Notation
from tests.formulas import assert_adds_up, assert_leads_back, terms
from tests.networks import SLOPED, SMOOTH, experiment_of, problem, random_experiments

ANY_RUN = random_experiments(methods=list(OPTIMIZERS), activations=[*SLOPED, "hardlim", "hardlims"])
NOTATIONS = st.builds(Notation, downhill_delta=st.booleans(), threshold=st.booleans())


def clickable(snapshot):
    wiring = snapshot.wiring
    refs = [ValueRef(name, each) for name in ("output", "layer", "delta") for each in wiring.ids]
    refs += [ValueRef("error", each) for each in wiring.layers[-1].ids]
    refs += [ValueRef.weight(*wiring.link(slot)) for slot in np.flatnonzero(wiring.present)]
    return list(filter(snapshot.has, refs))


@settings(max_examples=80)
@given(ANY_RUN, NOTATIONS, st.integers(0, 3))
def test_every_answer_adds_up(run, notation, position):
    run.notation = notation
    run.go(Moment(position))
    for snapshot in (run.snapshot(), run.try_row(0), run.try_inputs(run.state.samples.inputs[0] + 1)):
        for ref in clickable(snapshot):
            for reading in ("neurons", "matrices") if ref.source is None else (None,):
                assert_adds_up(explain(snapshot, ref, reading))
        assert_adds_up(
            Explanation(None, None, [each for each in working(snapshot) if isinstance(each, Equation)])
        )


@given(ANY_RUN, NOTATIONS, st.sampled_from(["neuron", "layer", "sample"]))
def test_every_step_adds_up(run, notation, size):
    run.notation = notation
    while run.state.position < 2:
        for reading in ("neurons", "matrices"):
            assert_adds_up(explain(run.snapshot(size), None, reading))
        run.go(run.neighbour(size, forward=True))


@given(random_experiments(methods=["descent", "adam"], activations=SMOOTH), NOTATIONS)
def test_a_weights_explanation_has_the_runs_next_value_and_a_check_that_agrees(run, notation):
    run.notation = notation
    snapshot, later = run.snapshot(), run.copy()
    later.go(Moment(1))
    after = snapshot.written(later.state.network.parameters)
    for ref in (each for each in clickable(snapshot) if each.quantity == "weight"):
        new = next(each for each in explain(snapshot, ref).equations if each.result.symbol.endswith("′"))
        assert new.result.value == after[snapshot.wiring.slot(ref.link)]
        measured, derived = explain(snapshot, explain(snapshot, ref).see_also[1]).equations
        assert measured.result.value == pytest.approx(derived.result.value, abs=1e-7)


def test_terms_lead_back_to_the_inputs_and_light_their_links():
    run = experiment_of([2, 3, 1], ["logsig", "logsig"], problem("xor"))
    snapshot, reached = run.snapshot(), assert_leads_back(run, ValueRef("error", 5))
    assert {
        ValueRef("output", 0),
        ValueRef("output", 1),
        ValueRef("delta", 2),
        ValueRef.weight(0, 2),
    } <= reached
    lit = {
        tuple(snapshot.wiring.link(slot))
        for slot in np.flatnonzero(contributing(snapshot, ValueRef.weight(0, 3)))
    }
    assert lit == {(0, 3), (3, 5)}


def test_a_large_layer_is_written_as_matrices_with_gaps():
    run = experiment_of([2, 30, 1], ["tansig", "logsig"], problem("xor"))
    net = run.explain(ValueRef("layer", 2)).equations[0]
    assert [row[0].symbol[-4:] for row in net.result.rows[-2:]] == ["_{4}", "{30}"]
    assert net.result.gaps == (True, False)
    assert_adds_up(explain(run.snapshot(), ValueRef("delta", 2), "matrices"))


def test_the_perceptron_speaks_of_a_miss_only_after_one():
    run = experiment_of([2, 1], ["hardlim"], problem("and"), [0, 0, -1], method="perceptron")
    for row, said in ((0, "The output is right"), (3, "After a miss")):
        assert str(explain(run.try_row(row), ValueRef.weight(0, 2)).sentence).startswith(said)


def test_long_sums_are_shortened_and_still_add_up():
    run = experiment_of(
        [2, 30, 10], ["tansig", "softmax"], problem("blobs", classes=10), batch=0, loss="cross_entropy"
    )
    snapshot = run.snapshot()
    for ref in (ValueRef("output", 32), ValueRef("delta", 2), ValueRef.weight(0, 2), ValueRef("layer", 2)):
        explanation = explain(snapshot, ref)
        assert_adds_up(explanation)
        assert all(len(terms(each.expression)) < 25 for each in explanation.equations)


@settings(max_examples=25)
@given(ANY_RUN, NOTATIONS, st.integers(0, 40))
def test_every_term_names_the_number_that_it_shows(run, notation, steps):
    run.notation = notation
    for _ in range(steps):
        run.go(run.neighbour("neuron", forward=True) or run.moment)
    assert_leads_back(run, None, *clickable(run.snapshot()))
    for result in (each.result for each in working(run.snapshot()) if isinstance(each, Equation)):
        assert result.ref is None or run.value(result.ref) == pytest.approx(result.value)


def test_the_logarithm_of_a_saturated_output_has_an_address_of_its_own():
    run = experiment_of([2, 1], ["logsig"], problem("xor"), [0, 0, 40], loss="cross_entropy")
    assert ValueRef("log_complement", 2) in assert_leads_back(run, ValueRef("error", 2))
    assert run.value(ValueRef("log_complement", 2)) == pytest.approx(-40)


def test_a_ref_is_read_for_its_own_sample_at_whatever_moment_the_run_is_at():
    run = experiment_of([2, 3, 1], ["logsig", "logsig"], problem("xor"))
    for position in (0, 5):
        run.go(Moment(position))
        outputs = run.state.network.predict(run.state.samples.inputs.T)[0]
        assert [run.value(ValueRef("output", 5, sample=row)) for row in range(4)] == pytest.approx(outputs)


def test_a_ref_survives_a_file_and_an_edit_that_moves_its_neuron_to_another_layer():
    run = experiment_of([2, 3, 1], ["logsig", "logsig"], problem("xor"))
    saved = msgspec.json.encode([ValueRef.weight(3, 5), ValueRef("output", 3, sample=1)])
    weight, output = msgspec.json.decode(saved, type=list[ValueRef])
    before = run.value(weight)
    assert run.explain(output).equations[-1].result.symbol == "a^{1}_{2}"

    run.edit(partial(editing.add_layer, depth=1, size=4))
    result = run.explain(output).equations[-1].result
    assert (result.symbol, result.ref, result.value) == ("a^{2}_{2}", output, run.value(output))
    assert run.value(weight) == before

    run.edit(partial(editing.remove, neurons=[3]))
    assert not run.snapshot().has(weight) and not run.snapshot().has(output)
