import numpy as np
import pytest

from nnsim.engine.core.samples import Samples
from nnsim.engine.network import rewiring
from nnsim.engine.network.network import Network
from nnsim.studies.autoencoders import decode
from tests.networks import experiment_of


@pytest.mark.parametrize(("depth", "output"), [(0, 5 * (2 * 10) + 7 * 10), (1, 5 * 10 + 7 * 3)])
def test_a_code_replaces_its_layer_and_the_earlier_ones_stay(depth, output):
    state = experiment_of([1, 1, 1], ["purelin"] * 2, Samples.of([[3]], [[0]])).state
    wiring = rewiring.with_direct_links(state.network, state.settings).wiring
    network = Network(wiring, np.array([2.0, 0, 7, 5, 0]))
    assert decode(network, np.array([3.0, 6, 51]), depth, np.array([10.0])).tolist() == [output]
