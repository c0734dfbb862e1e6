"""Where the numbers of a forward and a backward pass are kept."""

from functools import cached_property

import numpy as np

from nnsim.engine.core.arrays import Floats
from nnsim.engine.network.layers.layer import Layer, LayerArrays
from nnsim.engine.network.wiring import Wiring


class Trace:
    """The numbers of one pass. `n` and `a` are (neurons, columns), after any axis of parameter sets."""

    def __init__(self, wiring: Wiring, parameters: Floats, room: Floats, steps: int) -> None:
        self.wiring, self.parameters, self.steps = wiring, parameters, steps
        self.n, self.a, self._spare = room[0], room[1], room[2:]
        self.layers: list[tuple[Layer, LayerArrays]] = []
        # On small matrices `dot` takes a third of the time, but it does not work through a stack.
        matmul, ones = np.ndarray.dot if self.a.ndim == 2 else np.matmul, np.ones((room.shape[-1], 1))
        for block in wiring.blocks:
            p = self.a[..., block.sources, :]
            n, a = self.n[..., block.neurons, :], self.a[..., block.neurons, :]
            arrays = LayerArrays(block.views(parameters), p, n, a, steps, not self.layers, matmul, ones)
            self.layers.append((block.layer, arrays))
        self.first, self.output = self.layers[0][1], self.layers[-1][1]

    @classmethod
    def blank(cls, wiring: Wiring, parameters: Floats, columns: int, steps: int = 1) -> "Trace":
        """With room for `grad` too. One block of memory is reused by the system far sooner than several."""
        room = np.empty((4, *parameters.shape[:-1], len(wiring.ids), columns), parameters.dtype)
        return cls(wiring, parameters, room, steps)

    @cached_property
    def grad(self) -> "Trace":
        """The derivative of E by each of these numbers: `grad.n` is δ, and `grad.parameters` the gradient."""
        self._spare.fill(0)
        return Trace(self.wiring, np.zeros(self.parameters.shape), self._spare, self.steps)

    @cached_property
    def backwards(self) -> list[tuple[Layer, LayerArrays, LayerArrays]]:
        """Each layer with its numbers and their derivatives, the output layer first."""
        pairs = zip(self.layers, self.grad.layers, strict=True)
        return [(layer, x, grad) for (layer, x), (_, grad) in pairs][::-1]
