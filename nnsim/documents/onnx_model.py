"""A trained network, with its data preparation, as an ONNX model. docs/teaching.md lists its inputs."""

import json
from typing import Any

import numpy as np

from nnsim import __version__
from nnsim.data.learning.preparation import FURTHEST, Preparation
from nnsim.data.tables import cells
from nnsim.engine.feedforward.network import Network
from nnsim.engine.messages import QT_TRANSLATE_NOOP, Refusal

# onnxruntime refuses the newest versions, which onnx would write by default.
OPSET, ML_OPSET, IR_VERSION = 17, 3, 8


class _Graph:
    def __init__(self, onnx: Any) -> None:
        self.onnx = onnx
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.inputs: list[Any] = []
        self.outputs: list[Any] = []

    def add(self, operator: str, *operands: Any, **attributes: Any) -> str:
        """An operand is the name of a value, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in operands]
        result = f"{operator.lower()}{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(operator, names, [result], **attributes))
        return result

    def take(self, name: str, kind: str, width: int) -> str:
        self.inputs.append(self._port(name, kind, [None, width]))
        return name

    def give(self, name: str, kind: str, shape: list[int | None], value: str) -> None:
        self.nodes.append(self.onnx.helper.make_node("Identity", [value], [name]))
        self.outputs.append(self._port(name, kind, shape))

    def double(self, value: str) -> str:
        return self.add("Cast", value, to=self.onnx.TensorProto.DOUBLE)

    def _port(self, name: str, kind: str, shape: list[int | None]) -> Any:
        return self.onnx.helper.make_tensor_value_info(name, getattr(self.onnx.TensorProto, kind), shape)

    def _constant(self, value: Any) -> str:
        self.constants.append(
            self.onnx.numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}")
        )
        return self.constants[-1].name


def onnx_model(network: Network, preparation: Preparation | None) -> bytes:
    try:
        import onnx
    except ImportError as error:
        message = QT_TRANSLATE_NOOP(
            "Export", "ONNX export needs one more package: run `pip install onnx` where nnsim is installed."
        )
        raise Refusal(message) from error
    graph, wiring = _Graph(onnx), network.wiring
    notes: dict[str, list[str]] = {}
    if preparation:
        first, notes = _prepare(graph, preparation)
    else:
        first = graph.take("p", "DOUBLE", wiring.sizes[0])
    values = [first]
    for layer, block in zip(wiring.layers[1:], wiring.blocks, strict=True):
        weights, biases = block.views(network.parameters)
        feed = values[-1] if layer.reach == 1 else graph.add("Concat", *values[-layer.reach :], axis=1)
        values.append(
            _activate(graph, layer.activation, graph.add("Gemm", feed, weights, biases[:, 0], transB=1))
        )
    graph.give("a", "DOUBLE", [None, wiring.sizes[-1]], values[-1])
    if preparation and preparation.target:
        _answer(graph, preparation, values[-1])
    helper = onnx.helper
    model = helper.make_model(
        helper.make_graph(graph.nodes, "nnsim", graph.inputs, graph.outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("ai.onnx.ml", ML_OPSET)],
        ir_version=IR_VERSION,
        producer_name="nnsim",
        producer_version=__version__,
    )
    helper.set_model_props(
        model, {name: json.dumps(columns, ensure_ascii=False) for name, columns in notes.items()}
    )
    return model.SerializeToString()


def _activate(graph: _Graph, activation: str, n: str) -> str:
    match activation:
        case "hardlim" | "hardlims":
            return graph.add(
                "Where", graph.add("GreaterOrEqual", n, 0.0), 1.0, 0.0 if activation == "hardlim" else -1.0
            )
        case "satlin":
            return graph.add("Clip", n, 0.0, 1.0)
        case "softmax":
            return graph.add("Softmax", n, axis=1)
    return graph.add(
        {"purelin": "Identity", "logsig": "Sigmoid", "tansig": "Tanh", "ReLU": "Relu"}[activation], n
    )


def _prepare(graph: _Graph, preparation: Preparation) -> tuple[str, dict[str, list[str]]]:
    """Returns p, and the names of each input's columns."""
    features = preparation.features
    numbers = [each for each in features if each.kind != "category"]
    categories = [each for each in features if each.kind == "category"]
    columns = list(dict.fromkeys(each.column for each in categories))
    parts = [graph.take("numbers", "DOUBLE", len(numbers))] if numbers else []
    if categories:
        graph.take("categories", "STRING", len(columns))
    for each in categories:
        gaps = sorted(cells.gap_marks(among_numbers=False) - {each.token})
        cell = graph.add("Gather", "categories", [columns.index(each.column)], axis=1)
        marks = {"keys_strings": [each.token, *gaps], "values_floats": [1.0, *[np.nan] * len(gaps)]}
        parts.append(
            graph.double(graph.add("LabelEncoder", cell, domain="ai.onnx.ml", default_float=0.0, **marks))
        )
    places = {feature: place for place, feature in enumerate([*numbers, *categories])}
    x = graph.add("Gather", graph.add("Concat", *parts, axis=1), [places[each] for each in features], axis=1)
    fills, centres, scales = np.array([(each.fill, each.centre, each.scale) for each in features]).T
    filled = graph.add("Where", graph.add("Equal", x, x), x, fills)
    p = graph.add("Clip", graph.add("Div", graph.add("Sub", filled, centres), scales), -FURTHEST, FURTHEST)
    return p, {"numbers": [each.group for each in numbers], "categories": columns}


def _answer(graph: _Graph, preparation: Preparation, outputs: str) -> None:
    classes, first = list(preparation.classes), graph.add("Gather", outputs, 0, axis=1)
    if not classes:
        graph.give(
            "prediction",
            "DOUBLE",
            [None],
            graph.add("Add", graph.add("Mul", first, preparation.scale), preparation.centre),
        )
        return
    if len(classes) == 2:
        index = graph.add("Cast", graph.add("GreaterOrEqual", first, 0.5), to=graph.onnx.TensorProto.INT64)
    else:
        index = graph.add("ArgMax", outputs, axis=1, keepdims=0)
    names = {"keys_int64s": list(range(len(classes))), "values_strings": classes}
    graph.give("prediction", "STRING", [None], graph.add("LabelEncoder", index, domain="ai.onnx.ml", **names))
