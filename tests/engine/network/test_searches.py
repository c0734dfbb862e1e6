"""Annealing, the genetic algorithm and the widest margin."""

import numpy as np
import pytest

from nnsim.engine.network import editing, margins, searches
from nnsim.engine.network.experiment import Ending
from nnsim.engine.network.settings import Settings
from tests.networks import experiment_of, finish, parameters, problem


@pytest.mark.parametrize(("method", "limit"), [("annealing", 5000), ("genetic", 200)])
def test_searches_solve_xor_with_steps(method, limit):
    solved = 0
    for seed in range(10):
        run = finish(
            experiment_of(
                [2, 2, 1], ["hardlim"] * 2, problem("xor"), method=method, seed=seed, epoch_limit=limit
            )
        )
        assert np.abs(searches.trials(run.state.settings, run.state.optimizer_state)).max() <= 1
        outputs = run.state.network.predict(run.state.samples.inputs.T)[0].tolist()
        solved += run.ending is Ending.BOUND and outputs == [0, 1, 1, 0]
    assert solved >= 8


def test_annealing_accepts_a_rise_as_often_as_its_temperature_says():
    verdicts = [searches.judge(Settings(temperature=0.5, cooling=1), count, 0.5) for count in range(2000)]
    assert np.mean([each.luck < each.chance for each in verdicts]) == pytest.approx(1 / np.e, abs=0.03)


def test_the_genetic_algorithm_never_loses_its_best():
    run = experiment_of([2, 2, 1], ["logsig"] * 2, problem("xor"), method="genetic", epoch_limit=30)
    assert (np.diff(finish(run).curve.points()[1]) <= 0).all()


@pytest.mark.parametrize(("count", "seed"), [(8, 1), (12, 2), (20, 3), (30, 4)])
def test_the_margin_is_that_of_scikit_learns_linear_svc(count, seed):
    from sklearn.svm import SVC

    run = experiment_of([2, 1], ["logsig"], problem("blobs", count=count, seed=seed, noise=0.2, test_share=0))
    run.edit(lambda state: editing.set_loss(state, "hinge"))
    table, divide = run.state.samples, margins.Boundary.of(finish(run).state.network)
    peer = SVC(kernel="linear", C=1e6).fit(table.inputs, table.targets[:, 0])
    assert divide.margin(table) == pytest.approx(1 / np.linalg.norm(peer.coef_), rel=0.02)
    assert parameters(run)[:2] == pytest.approx(peer.coef_[0], abs=0.05)
    assert set(peer.support_) <= set(divide.support_vectors(table))
    assert 0 < margins.perceptron_divide(table).margin(table) < divide.margin(table)
