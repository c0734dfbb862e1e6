from itertools import permutations

import numpy as np
import pytest

from nnsim.engine.core.messages import Refusal
from nnsim.engine.core.refs import ValueRef
from nnsim.engine.core.run import Moment
from nnsim.engine.core.work import finish
from nnsim.engine.tour import salesman
from nnsim.engine.tour.cities import TEN_CITIES, Cities
from nnsim.engine.tour.experiment import TourExperiment, summarise, trials
from nnsim.engine.tour.outcome import misplaced, verdict
from nnsim.engine.tour.salesman import TourSettings
from tests.formulas import assert_leads_back

TEN = Cities(np.array(TEN_CITIES))
METHODS = ("annealing", "hopfield-tank")


def ended(cities, **settings):
    experiment = TourExperiment(cities, TourSettings(**settings))
    experiment.fast_forward("sweep", 10**6)
    return experiment


def test_the_optimum_is_the_reference_one():
    assert TEN.length(TEN.shortest) == pytest.approx(2.690670637, abs=1e-9)
    assert [city + 1 for city in TEN.shortest] in (
        [1, 3, 2, 10, 9, 8, 7, 6, 5, 4],
        [1, 4, 5, 6, 7, 8, 9, 10, 2, 3],
    )


@pytest.mark.parametrize("count", [3, 4, 7])
def test_the_optimum_agrees_with_brute_force(count):
    cities = Cities(np.random.default_rng(count).random((count, 2)))
    best = min(cities.length([0, *rest]) for rest in permutations(range(1, count)))
    assert cities.length(cities.shortest) == pytest.approx(best)


def test_the_default_is_valid_and_short_on_the_ten_cities():
    valid, median = summarise(finish(trials(TEN, TourSettings())))
    assert valid >= 27
    assert median <= 1.03 * 2.6907


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("count", [3, 5, 30])
def test_other_maps_get_valid_tours(method, count):
    experiment = ended(Cities(np.random.default_rng(1).random((count, 2))), method=method)
    assert sorted(experiment.route) == list(range(count))
    _, distance, penalty = experiment.measure(experiment.state)
    assert (distance, penalty) == pytest.approx((experiment.cities.length(experiment.route), 0), abs=0.05)


def test_the_unit_of_the_map_does_not_matter():
    assert ended(Cities.framed(TEN.places * 5000 - 70)).route == ended(TEN).route


def test_hopfield_tank_follows_the_slope_of_the_energy():
    network = TourExperiment(TEN, TourSettings("hopfield-tank")).network
    v, nudge = np.random.default_rng(0).random((10, 10)), np.zeros((10, 10))
    nudge[3, 9] = 1e-6
    slope = (sum(network.energies(v + nudge)) - sum(network.energies(v - nudge))) / 2e-6
    assert network.drive(v)[3, 9] == pytest.approx(-slope, rel=1e-6)


def test_annealing_weighs_the_energy_of_each_stop():
    experiment = TourExperiment(TEN)
    v, energies = experiment.outputs.copy(), []
    for stop in np.eye(10):
        v[4] = stop
        energies.append(sum(experiment.network.energies(v)))
    assert np.diff(experiment.network.costs(v, 4)) == pytest.approx(np.diff(energies))


def test_an_invalid_tour_is_not_repaired():
    experiment = ended(TEN, penalty=0.3)
    assert experiment.route is None
    assert misplaced(experiment.outputs).any()
    assert str(verdict(experiment)).startswith("Not a valid tour")
    assert salesman.route(np.eye(3)[[0, 0, 2]]) is None
    assert salesman.route(0.45 * np.eye(3)) is None


@pytest.mark.parametrize("method", METHODS)
def test_going_back_replays_exactly_and_explanations_add_up(method):
    experiment, fresh = ended(TEN, method=method), TourExperiment(TEN, TourSettings(method))
    for position in (0, 1, 37, 250):
        experiment.go(Moment(position))
        fresh.go(Moment(position))
        assert np.array_equal(experiment.outputs, fresh.outputs)
        assert_leads_back(experiment, None, ValueRef("energy"), ValueRef("next_output", 2, index=9))
        assert experiment.value(ValueRef("energy")) == experiment.measure(experiment.state)[0]
        if position:
            assert experiment.explain().equations[-1].result.value in experiment.outputs


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("places", [np.zeros((0, 2)), np.zeros((1, 2)), np.eye(2), np.ones((4, 2))])
def test_degenerate_maps_end_and_can_be_explained(method, places):
    experiment = ended(Cities(places), method=method)
    assert experiment.finished
    assert_leads_back(experiment, None, ValueRef("distance"))


def test_limits_are_named():
    with pytest.raises(Refusal, match="up to 30 cities"):
        TourExperiment(TEN).scatter(31, 0)
    with pytest.raises(Refusal, match="cooling factor"):
        TourSettings(cooling=1.5)


@pytest.mark.parametrize("seed", [19, 26])
def test_thirty_cities_leave_no_stop_empty(seed):
    experiment = TourExperiment(Cities(np.random.default_rng(seed).random((30, 2))))
    experiment.fast_forward("sweep", 1000)
    assert sorted(experiment.route) == list(range(30))
