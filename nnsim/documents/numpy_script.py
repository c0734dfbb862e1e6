"""A trained network, with its data preparation, as a script that needs only NumPy.

Users' text reaches the script only through `repr`, so it is always a string and never code.
"""

import textwrap

import numpy as np

from nnsim.data.learning.dataset import Dataset
from nnsim.documents.numpy_preparation import preparation_code
from nnsim.engine.network.network import Network

_ACTIVATIONS = {
    "hardlim": "np.where(n >= 0, 1.0, 0.0)",
    "hardlims": "np.where(n >= 0, 1.0, -1.0)",
    "purelin": "n",
    "satlin": "np.clip(n, 0, 1)",
    "logsig": "(1 + np.tanh(n / 2)) / 2  # 1 / (1 + exp(-n)), without overflow",
    "tansig": "np.tanh(n)",
    "ReLU": "np.maximum(n, 0)",
    "softmax": "np.exp(n - np.logaddexp.reduce(n, axis=1, keepdims=True))",
}


def numpy_script(network: Network, data: Dataset | None = None) -> str:
    wiring = network.wiring
    use = "predict(rows)" if data else "forward(p)"
    shape = "-".join(map(str, wiring.sizes))
    activations = dict.fromkeys(layer.activation for layer in wiring.layers[1:])
    imports = "import datetime\nimport re\nimport unicodedata\n\n" if data else ""
    parts = [
        f'"""A {shape} network, exported from nnsim. Call {use}."""\n\n{imports}import numpy as np',
        *(f"def {name.lower()}(n):\n    return {_ACTIVATIONS[name]}" for name in activations),
        _weights(network),
        _forward(network),
        *(preparation_code(data) if data else ()),
    ]
    return "\n\n\n".join(part.strip("\n") for part in parts) + "\n"


def _listed(values: np.ndarray) -> str:
    return textwrap.fill(repr(values.tolist()), 116, subsequent_indent="     ", break_on_hyphens=False)


def _weights(network: Network) -> str:
    lines = ["# Each row of W holds one neuron's weights."]
    for depth, block in enumerate(network.wiring.blocks, start=1):
        weights, biases = block.views(network.parameters)
        rows = "".join(f"    {_listed(row)},\n" for row in weights)
        lines += [f"W{depth} = np.array([\n{rows}])", f"b{depth} = np.array({_listed(biases[:, 0])})"]
    return "\n".join(lines)


def _forward(network: Network) -> str:
    layers = network.wiring.layers
    lines = [
        "def forward(p):",
        f'    """The outputs, with a row for each row of {len(layers[0].ids)} inputs."""',
        "    a0 = np.atleast_2d(np.asarray(p, dtype=float))",
    ]
    for depth, layer in enumerate(layers[1:], start=1):
        sources = ", ".join(f"a{each}" for each in range(depth - layer.reach, depth))
        feed = sources if layer.reach == 1 else f"np.hstack([{sources}])"
        lines.append(f"    a{depth} = {layer.activation.lower()}({feed} @ W{depth}.T + b{depth})")
    return "\n".join([*lines, f"    return a{len(layers) - 1}"])
