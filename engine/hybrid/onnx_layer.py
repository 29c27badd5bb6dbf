"""A DeBERTa layer as an ONNX graph whose projections work in 8-bit integers.

Plain dynamic quantisation ruins this encoder, because one scale must cover a whole batch and a few
features are a hundred times the rest. Here each token has its own scale, and outlying features
are first moved into the weights. Attention, norms and sums stay in float32.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from yunhan.engine.hybrid.deberta import Affine, Array, Layer

# Without VNNI, pairs of products are summed in 16 bits, and 2 * 255 * 64 is the most that fits.
_WEIGHT_STEPS = 64
# GELU is never below -0.17, so most of the 256 steps can go to positive values.
_GELU_ZERO, _GELU_LEAST_PEAK = 24, 1.7


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._names = map(str, count())

    def __call__(self, operator: str, *inputs: object, **attributes: Any) -> str:
        """Add a node, and name its output. An input is such a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [next(self._names)], **attributes))
        return str(self.nodes[-1].output[0])

    def _constant(self, value: object) -> str:
        array = np.asarray(value)
        array = array.astype({"float64": "f4", "int32": "i8"}.get(array.dtype.name, array.dtype))
        self.constants.append(numpy_helper.from_array(array, name := next(self._names)))
        return name


def convert(layer: Layer, ranges: Mapping[str, Array], epsilon: float, *, last: bool) -> bytes:
    """`ranges` has the centre and spread of each input feature, by projection.

    The graph takes `hidden`, pairs by tokens by features, and gives the same. Of the `last` layer
    only the first token is ever read, so it finishes no other.
    """
    node = _Graph()

    def norm(residual: str, update: str, affine: Affine) -> str:
        added = node("Add", residual, update)
        return node("LayerNormalization", added, affine.weight, affine.bias, epsilon=epsilon)

    attended = _attention(node, _smoothed(node, "hidden", layer.attend, ranges["attend"]), layer)
    hidden = "hidden"
    if last:
        hidden, attended = (node("Slice", each, [0], [1], [1]) for each in (hidden, attended))
    mixed = norm(hidden, _smoothed(node, attended, layer.mix, ranges["mix"]), layer.mixed_norm)
    wide = node("Gelu", _smoothed(node, mixed, layer.widen, ranges["widen"]))
    peak = node("Max", node("ReduceMax", wide, [-1]), _GELU_LEAST_PEAK)
    output = norm(mixed, _project(node, wide, peak, _GELU_ZERO, layer.narrow), layer.output_norm)
    source, result = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None, len(layer.mix.bias)])
        for name in ("hidden", output)
    )
    graph = helper.make_graph(node.nodes, "layer", [source], [result], node.constants)
    opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())


def _smoothed(node: _Graph, rows: str, affine: Affine, ranges: Array) -> str:
    centre, spread = ranges
    gain = np.sqrt(np.linalg.norm(affine.weight, axis=1) / spread)
    even = node("Mul", node("Sub", rows, centre), gain)
    peak = node("Max", node("ReduceMax", node("Abs", even), [-1]), 1e-12)
    moved = Affine(affine.weight / gain[:, None], affine.bias + centre @ affine.weight)
    return _project(node, even, peak, 128, moved)


def _project(node: _Graph, rows: str, peak: str, zero: int, affine: Affine) -> str:
    weight_step = abs(affine.weight).max(axis=0) / _WEIGHT_STEPS
    weight = np.rint(affine.weight / weight_step).astype(np.int8)
    step = node("Div", peak, 255.0 - zero)
    whole = node("QuantizeLinear", node("Mul", rows, node("Reciprocal", step)), 1.0, np.uint8(zero))
    product = node(
        "MatMulIntegerToFloat",
        *(whole, weight, 1.0, weight_step, np.uint8(zero)),
        domain="com.microsoft",
    )
    return node("Add", node("Mul", product, step), affine.bias)


def _attention(node: _Graph, projected: str, layer: Layer) -> str:
    heads, size, distances = layer.position_keys.shape
    parts = node("Reshape", projected, [0, 0, 3, heads, size])
    parts = node("Transpose", parts, perm=[2, 3, 0, 1, 4])
    query, key, value = (node("Gather", parts, part) for part in range(3))
    length = node("Shape", "hidden", start=1, end=2)
    near = node("Sub", distances // 2 + 1, length), node("Add", distances // 2, length), [2]
    leading = node("Shape", query, end=3)

    def against(rows: str, positions: Array) -> str:
        """Each token's score for each other token, from a table in order of rising offset."""
        flat = node("Reshape", rows, [heads, -1, size])
        scores = node("MatMul", flat, node("Slice", np.ascontiguousarray(positions), *near))
        # Row i needs the columns from length - 1 - i on. Rows one shorter line those up.
        scores = node("Reshape", scores, node("Concat", node("Shape", query, end=2), [-1], axis=0))
        scores = node("Slice", scores, node("Sub", length, 1), [-1], [2])
        scores = node("Reshape", scores, node("Concat", leading, [-1], axis=0))
        return node("Slice", scores, [0], length, [3])

    swap = [0, 1, 3, 2]
    scores = node(
        "Sum",
        node("MatMul", query, node("Transpose", key, perm=swap)),
        against(query, layer.position_keys[..., ::-1]),
        node("Transpose", against(key, layer.position_queries), perm=swap),
    )
    attended = node("MatMul", node("Softmax", node("Mul", scores, (3 * size) ** -0.5)), value)
    return node("Reshape", node("Transpose", attended, perm=[1, 2, 0, 3]), [0, 0, -1])
