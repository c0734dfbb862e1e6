"""Networks that rebuild their inputs: where the code is, and what a changed code turns back into."""

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.network.activations import ACTIVATIONS
from nnsim.engine.network.network import Network
from nnsim.engine.network.wiring import Wiring


def code_depth(wiring: Wiring) -> int:
    """The narrowest hidden layer, or with none the inputs."""
    return min(range(1, len(wiring.sizes) - 1), key=wiring.sizes.__getitem__, default=0)


def code_range(wiring: Wiring, depth: int, code: Floats) -> tuple[float, float]:
    """The lowest value of a code's slider, and its span."""
    reach = max(3.0, float(np.abs(code).max()))
    activation = wiring.layers[depth].f if depth else ACTIVATIONS["purelin"]
    low = max(activation.low, -reach)
    return low, min(activation.high, reach) - low


def decode(network: Network, a: Floats, depth: int, code: Floats) -> Floats:
    """The outputs, if the layer at `depth` held `code`. `a` has the value of every neuron as it is."""
    inputs = (a[: network.wiring.sizes[0]] if depth else code)[:, None]
    trace = network.forward(inputs)
    trace.a[network.wiring.depths == depth, 0] = code
    return network.forward(inputs, trace, start=depth).output.a[:, 0]
