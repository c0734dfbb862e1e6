"""One linear neuron under hinge loss and weight decay is a linear support vector machine."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nnsim.engine.core.arrays import Floats, Indexes
from nnsim.engine.core.samples import Samples
from nnsim.engine.network import rewiring
from nnsim.engine.network.network import Network
from nnsim.engine.network.settings import Settings
from nnsim.engine.network.state import State
from nnsim.engine.network.training import train

# Descent on a hinge never quite stands still, so a row this near the margin counts as on it.
ON_THE_MARGIN = 1.03
PERCEPTRON_UPDATES = 1_000


class Boundary(NamedTuple):
    """The boundary w·p + b = 0."""

    weights: Floats
    bias: float

    @classmethod
    def of(cls, network: Network) -> "Boundary":
        return cls(network.parameters[:-1], float(network.parameters[-1]))

    def leads(self, samples: Samples) -> Floats:
        """t·n for each training row: positive on its own side, and 1 on the margin."""
        rows = samples.training
        return samples.targets[rows, 0] * (samples.inputs[rows] @ self.weights + self.bias)

    def margin(self, samples: Samples) -> float:
        """The distance to the nearest training point, or 0 if any is on the wrong side."""
        length = float(np.linalg.norm(self.weights))
        return (
            max(0.0, float(self.leads(samples).min())) / length if length and len(samples.training) else 0.0
        )

    def support_vectors(self, samples: Samples) -> Indexes:
        return samples.training[self.leads(samples) <= ON_THE_MARGIN]

    def segment(self, level: float, low: Floats, high: Floats) -> Floats:
        """For two inputs: the ends, (2, 2), of a stretch of the line n = level that crosses the whole box."""
        square = max(float(self.weights @ self.weights), 1e-12)
        middle, reach = (low + high) / 2, float(np.linalg.norm(high - low))
        shift = np.clip((level - self.bias - self.weights @ middle) / np.sqrt(square), -reach, reach)
        normal = self.weights / np.sqrt(square)
        return middle + shift * normal + np.outer([-reach, reach], [-normal[1], normal[0]])


def is_machine(state: State) -> bool:
    return state.settings.loss == "hinge" and state.network.wiring.sizes[1:] == (1,)


@lru_cache(maxsize=1)
def perceptron_divide(samples: Samples) -> Boundary | None:
    """The first line that the perceptron rule finds from zero weights, if it soon finds one."""
    settings = Settings(method="perceptron", start="zeros", error_bound=0)
    network = rewiring.fully_connected([samples.inputs.shape[1], 1], ["hardlims"], settings)
    trained = train(State(network, samples, settings), PERCEPTRON_UPDATES, halting=True)
    return Boundary.of(trained.network) if trained.reached_bound else None
