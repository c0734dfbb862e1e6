"""A network's weights as the named matrices of a textbook: W1, b1, W2 and so on."""

from collections.abc import Iterable

from nnsim.engine.core.arrays import Floats
from nnsim.engine.core.messages import Message, Refusal
from nnsim.engine.network.network import Network
from nnsim.engine.network.wiring import BIAS, Link, Wiring

# A letter (W, b or θ), the layer's number or else 0, and the numbers.
NamedMatrix = tuple[str, int, Floats]


def matrices_of(network: Network) -> list[NamedMatrix]:
    layers = enumerate((block.by_link(network.parameters) for block in network.wiring.blocks), start=1)
    return [
        each for depth, both in layers for each in (("W", depth, both[:, :-1]), ("b", depth, both[:, -1:]))
    ]


def weights_from(wiring: Wiring, matrices: Iterable[NamedMatrix]) -> dict[Link, float]:
    """One with no number goes to the first layer left that it fits. It is transposed if only that fits."""
    weights: dict[Link, float] = {}
    for letter, depth, matrix in matrices:
        depths = [each for each in range(1, len(wiring.layers)) if depth in (0, each)]
        grids = [_links(wiring, each, letter) for each in depths]
        fits = (
            (grid, block)
            for block in (matrix, matrix.T)
            for grid in grids
            if block.shape == (len(grid), len(grid[0])) and grid[0][0] not in weights
        )
        if (found := next(fits, None)) is None:
            message = Message(
                "Network", "{name} is {rows} × {columns}, which fits no layer here. The layers have {shapes}."
            )
            shapes = [_links(wiring, each, letter) for each in range(1, len(wiring.layers))]
            listed = ", ".join(
                f"{letter}{n}: {len(each)} × {len(each[0])}" for n, each in enumerate(shapes, 1)
            )
            name, (rows, columns) = f"{letter}{depth or ''}", matrix.shape
            raise Refusal(message, name=name, rows=rows, columns=columns, shapes=listed)
        for links, values in zip(found[0], (-found[1] if letter == "θ" else found[1]).tolist(), strict=True):
            weights.update(zip(links, values, strict=True))
    return weights


def _links(wiring: Wiring, depth: int, letter: str) -> list[list[Link]]:
    block = wiring.blocks[depth - 1]
    sources = wiring.ids[block.sources] if letter == "W" else [BIAS]
    return [[Link(source, target) for source in sources] for target in wiring.ids[block.neurons]]
