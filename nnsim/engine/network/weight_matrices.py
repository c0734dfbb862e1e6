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
    filled: set[tuple[int, bool]] = set()  # each layer's number, and whether it was its W
    for letter, named_depth, matrix in matrices:
        is_w = letter == "W"
        shapes = {
            depth: block.shape if is_w else (block.shape[0], 1)
            for depth, block in enumerate(wiring.blocks, 1)
        }
        free = [depth for depth in shapes if named_depth in (0, depth) and (depth, is_w) not in filled]
        fits = [(depth, each) for each in (matrix, matrix.T) for depth in free if each.shape == shapes[depth]]
        if not fits:
            message = Message(
                "Network", "{name} is {rows} × {columns}, which fits no layer here. The layers have {shapes}."
            )
            listed = ", ".join(
                f"{letter}{depth}: {down} × {across}" for depth, (down, across) in shapes.items()
            )
            name, (rows, columns) = f"{letter}{named_depth or ''}", matrix.shape
            raise Refusal(message, name=name, rows=rows, columns=columns, shapes=listed)
        depth, values = fits[0]
        filled.add((depth, is_w))
        block = wiring.blocks[depth - 1]
        sources = wiring.ids[block.sources] if is_w else [BIAS]
        links = (Link(source, target) for target in wiring.ids[block.neurons] for source in sources)
        weights.update(zip(links, (-values if letter == "θ" else values).ravel().tolist(), strict=True))
    return weights
