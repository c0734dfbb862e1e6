"""A trained network, with its data preparation, as a script that needs only NumPy.

Users' text reaches the script only through `repr`, so it is always a string and never code.
"""

import textwrap

import numpy as np

from nnsim.data.learning.preparation import FURTHEST, Feature, Preparation
from nnsim.data.tables import cells
from nnsim.engine.feedforward.network import Network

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

_MEASURES = {
    "number": """
def number(cell, token):
    return float(cell)
""",
    "category": '''
def category(cell, token):
    """1 if the cell is this category, in any letter case, and else 0."""
    return float(cell.casefold() == token.casefold())
''',
    "exact_category": '''
def exact_category(cell, token):
    """For categories such as AA and Aa, which differ by their case alone."""
    return float(cell == token)
''',
    "sequence": '''
def sequence(cell, token):
    """The share of the overlapping words that are this one. Words with other letters are skipped."""
    bases = cell.lower().replace("u", "t").replace(" ", "")
    words = [bases[start : start + len(token)] for start in range(len(bases) - len(token) + 1)]
    words = [word for word in words if set(word) <= set("acgt")]
    return words.count(token) / len(words) if words else np.nan
''',
}

_PREPARE = '''
def prepare(rows):
    """The inputs p, from rows that map column names to cells, as csv.DictReader gives them."""
    p = []
    for row in rows:
        p.append([])
        for column, measure, token, fill, centre, scale in FEATURES:
            cell = "" if row[column] is None else str(row[column]).strip()
            x = np.nan if cell in GAPS[measure] else measure(cell, token)
            p[-1].append(((fill if np.isnan(x) else x) - centre) / scale)
    return np.clip(p, -{furthest!r}, {furthest!r})
'''


def numpy_script(network: Network, preparation: Preparation | None) -> str:
    wiring = network.wiring
    use = "predict(rows)" if preparation else "forward(p)"
    shape = "-".join(map(str, wiring.sizes))
    activations = dict.fromkeys(layer.activation for layer in wiring.layers[1:])
    parts = [
        f'"""A {shape} network, exported from nnsim. Call {use}."""\n\nimport numpy as np',
        *(f"def {name.lower()}(n):\n    return {_ACTIVATIONS[name]}" for name in activations),
        _weights(network),
        _forward(network),
        *(_preparing(preparation) if preparation else ()),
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


def _measure(feature: Feature) -> str:
    return "exact_category" if feature.exact else feature.kind


def _feature(each: Feature) -> str:
    numbers = f"{each.fill!r}, {each.centre!r}, {each.scale!r}"
    return f"    ({each.column!r}, {_measure(each)}, {each.token!r}, {numbers}),\n"


def _preparing(preparation: Preparation) -> list[str]:
    kinds = dict.fromkeys(map(_measure, preparation.features))
    gaps = "".join(f"    {kind}: {sorted(cells.gap_marks(kind == 'number'))!r},\n" for kind in kinds)
    constants = (
        "# Column, measure, token, the value for a gap, centre, scale.\n"
        f"FEATURES = [\n{''.join(map(_feature, preparation.features))}]\nGAPS = {{\n{gaps}}}"
    )
    if preparation.classes:
        constants += f"\nCLASSES = {list(preparation.classes)!r}"
        index = "int(a[0] >= 0.5)" if len(preparation.classes) == 2 else "a.argmax()"
        answer = f"[CLASSES[{index}] for a in forward(prepare(rows))]"
    elif preparation.target:
        answer = f"forward(prepare(rows))[:, 0] * {preparation.scale!r} + {preparation.centre!r}"
    else:
        answer = "forward(prepare(rows))"
    predict = f"def predict(rows):\n    return {answer}"
    return [*(_MEASURES[kind] for kind in kinds), constants, _PREPARE.format(furthest=FURTHEST), predict]
