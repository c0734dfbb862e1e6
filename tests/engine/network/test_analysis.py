import numpy as np
import pytest
from hypothesis import given

from nnsim.engine.core.samples import Samples
from nnsim.engine.network import analysis
from nnsim.engine.network.network import Network
from nnsim.engine.network.training import measure
from tests.networks import experiment_of, problem, random_experiments

SQUARE = analysis.Extent(np.array([-1.0, -1.0]), np.array([1.0, 1.0]))


@given(random_experiments())
def test_the_error_surface_is_the_error_with_those_weights_set(run):
    network = run.state.network
    slots = np.flatnonzero(network.wiring.present)[[0, -1]]
    if slots[0] != slots[1]:
        errors, _ = analysis.error_surface(run.state, network, slots, SQUARE)
        moved = network.parameters.copy()
        moved[slots] = SQUARE.grid(len(errors))[:, 3 * len(errors) + 7]
        assert errors[3, 7] == pytest.approx(measure(Network(network.wiring, moved), run.state)[0])


def test_the_maps_boundary_is_where_the_class_changes():
    state = experiment_of([2, 1], ["hardlim"], problem("and"), [1, 0, -0.5]).state
    land = analysis.decision_regions(state.network, state.samples, SQUARE, 20)
    assert land.classes[0].tolist() == [0] * 15 + [1] * 5
    assert np.flatnonzero(land.boundary[0]).tolist() == [14, 15]


def test_the_parts_of_a_fit_add_up_to_it():
    network = experiment_of([1, 3, 1], ["tansig", "purelin"], problem("sine")).state.network
    outputs, parts = analysis.fitted(network, np.linspace(-2, 2, 9))
    assert parts.sum(axis=0) + network.parameters[-1] == pytest.approx(outputs[0])


def test_a_plane_cuts_the_cube_where_the_sum_is_zero():
    state = experiment_of([3, 1], ["hardlims"], problem("apples"), [1, 1, 1, 0]).state
    [hexagon] = analysis.separating_planes(
        state.network, state.samples, analysis.Extent(-np.ones(3), np.ones(3))
    )
    assert hexagon.sum(axis=1).tolist() == [0] * 6
    assert np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1) == pytest.approx([2**0.5] * 6)


@pytest.mark.parametrize(("offset", "size"), [(0, 1), (1e9, 1), (0, 1e40)])
def test_a_rough_map_looks_like_the_exact_one(offset, size):
    weights = [size, -0.9 * size, -0.1 * size * offset]
    run = experiment_of([2, 1], ["logsig"], problem("and"), weights)
    extent = analysis.Extent.around(run.state.samples.inputs + offset)
    exact, rough = (
        analysis.decision_regions(run.state.network, run.state.samples, extent, 40, rough)
        for rough in (False, True)
    )
    assert 0.2 < exact.classes.mean() < 0.8 and (rough.classes == exact.classes).all()
    assert rough.sureness == pytest.approx(exact.sureness, abs=1e-4)


def test_a_softmax_that_overflows_single_precision_is_still_mapped():
    run = experiment_of([2, 2], ["softmax"], Samples.of([[0, 0], [1, 1]], np.eye(2)), [0, 0, 0, 0, 100, 0])
    shades = analysis.responses(run.state.network, analysis.Extent.around(run.state.samples.inputs), 4)
    assert shades[2] == pytest.approx(1) and shades[3] == pytest.approx(0)
