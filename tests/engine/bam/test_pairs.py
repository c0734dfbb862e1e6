from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnsim.engine.bam.bam import LEFT, RIGHT
from nnsim.engine.bam.experiment import Pairs, PairsExperiment, Side
from nnsim.engine.bam.outcome import recalled, trouble, verdict
from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.pixels import from_ink
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.hopfield.hopfield import ALL
from nnsim.engine.hopfield.patterns import Shelf
from tests.formulas import assert_leads_back

RULES = ("decorrelated", "kosko")


def side(ink):
    return Side(Shelf(from_ink(np.array(ink, bool)[:, None]), ("",) * len(ink)))


def textbook(rule="kosko"):
    return Pairs((side([[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]]), side([[1, 1, 0, 0], [1, 0, 1, 0]])), rule)


def sparse(rule, seed=0, count=8):
    """Pictures that are nine tenths paper, and so much alike."""
    rng = np.random.default_rng(seed)
    return Pairs((side(rng.random((count, 256)) < 0.1), side(rng.random((count, 150)) < 0.2)), rule)


def test_koskos_matrix_and_sums_are_the_reference_ones():
    network = textbook().network
    assert network.block(ALL, ALL).tolist() == [
        *([2, 0, 0, -2], [0, -2, 2, 0], [2, 0, 0, -2]),
        *([-2, 0, 0, 2], [0, 2, -2, 0], [-2, 0, 0, 2]),
    ]
    binary = np.array([[1, 0, 1, 0, 1, 0], [1, 1, 1, 0, 0, 0]])
    assert network.fields(RIGHT, binary).tolist() == [[4, 2, -2, -4], [4, -2, 2, -4]]


def test_the_default_holds_similar_pairs_that_kosko_loses():
    for seed in range(20):
        assert sparse("decorrelated", seed).held.all()
        assert not sparse("kosko", seed).held.any()


@pytest.mark.parametrize("source", [LEFT, RIGHT])
def test_either_side_recalls_its_pair_through_noise(source):
    experiment = PairsExperiment(sparse("decorrelated"))
    for index in range(8):
        experiment.cue_with(source, index)
        experiment.set_noise(0.1)
        experiment.fast_forward("pass", 100)
        assert recalled(experiment) == index


@given(st.sampled_from(RULES), st.integers(0, 10**6), st.integers(1, 12))
def test_every_pass_is_the_textbook_one_and_lowers_the_energy(rule, seed, count):
    rng = np.random.default_rng(seed)
    pairs = Pairs((side(rng.random((count, 20)) < 0.5), side(rng.random((count, 9)) < 0.5)), rule)
    experiment, matrix = PairsExperiment(pairs), pairs.network.block(ALL, ALL)
    experiment.start_from(seed % 2, rng.integers(-1, 2, pairs.sides[seed % 2].shelf.shape, np.int8))
    energies = [0.0]
    while moment := experiment.neighbour("pass", True):
        experiment.go(moment)
        (a, b), answering = experiment.state.values, experiment.receiver(moment.position)
        fields = a @ matrix if answering == RIGHT else matrix @ b
        assert (fields * experiment.state.values[answering] > -1e-6).all()
        energies.append(-a @ matrix @ b)
    assert all(later < earlier for earlier, later in pairwise(energies))
    assert experiment.curves["energy"].points()[1] == pytest.approx(energies)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("make", [textbook, sparse])
def test_explanations_add_up(make, rule):
    experiment = PairsExperiment(make(rule))
    experiment.cue_with(RIGHT, 1)
    experiment.set_noise(0.25)
    for position in range(3):
        experiment.go(Moment(position))
        fields = ValueRef("field", LEFT, index=5), ValueRef("field", RIGHT, index=2)
        assert_leads_back(experiment, None, *fields, ValueRef.weight(4, 1))
    shown = experiment.value(ValueRef.weight(4, 1))
    assert shown == pytest.approx(experiment.pairs.network.block(ALL, ALL)[4, 1])


def test_a_shared_half_and_an_inverse_are_named():
    clash = Pairs((Side.of_texts(("cat", "cat", "dog")), Side.of_texts(("猫", "Katze", "狗"))))
    assert clash.held[2]
    assert "“cat ↔ 猫” and “cat ↔ Katze” share a half" in str(trouble(clash))
    experiment = PairsExperiment(textbook())
    experiment.start_from(LEFT, -experiment.pairs.sides[LEFT].shelf.pictures[0])
    experiment.fast_forward("pass", 9)
    assert "inverse" in str(verdict(experiment))


def test_too_many_pairs_are_refused():
    with pytest.raises(Refusal, match="100 pairs"):
        sparse("kosko", count=101)
