"""Converting a BERT model's layers to an ONNX graph, straight from its weights.

The graph takes the tokens' word vectors, and not their ids. So the table of words, which is 384 MB
in the multilingual encoder, stays on disk.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from dstdict.vectors.space import Matrix

_FUSED = "com.microsoft"  # ONNX Runtime's own operators each do several steps in one pass.
_ATTENTION_PARTS = ("query", "key", "value")


class _Graph:
    def __init__(self, weights: Mapping[str, Matrix], config: Mapping[str, Any]) -> None:
        self._weights, self._config = weights, config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Matrix, **attributes: Any) -> str:
        """Add a node, and return the name of its output. An array becomes a constant."""
        names = [name if isinstance(name, str) else self._constant(name) for name in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: Matrix) -> str:
        name = f"weight{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name

    def embeddings(self, words: str) -> str:
        weights, name = self._weights, "embeddings.LayerNorm"
        places = weights["embeddings.position_embeddings.weight"]
        first_segment = weights["embeddings.token_type_embeddings.weight"][0]
        length = self.add("Shape", words, start=1, end=2)
        used = self.add("Slice", places + first_segment, np.zeros(1, np.int64), length)
        return self.add(
            "LayerNormalization",
            self.add("Add", words, used),
            weights[f"{name}.weight"],
            weights[f"{name}.bias"],
            epsilon=self._config["layer_norm_eps"],
        )

    def layer(self, states: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in _ATTENTION_PARTS]
        attended = self.add(
            "MultiHeadAttention",
            *(self._product(states, part) for part in parts),
            np.concatenate([self._weights[f"{part}.bias"] for part in parts]),
            num_heads=self._config["num_attention_heads"],
            domain=_FUSED,
        )
        states = self._residual(states, attended, f"{name}.attention.output")
        dense = f"{name}.intermediate.dense"
        inner = self.add(
            "BiasGelu", self._product(states, dense), self._weights[f"{dense}.bias"], domain=_FUSED
        )
        return self._residual(states, inner, f"{name}.output")

    def _product(self, states: str, name: str) -> str:
        return self.add("MatMul", states, self._weights[f"{name}.weight"].T)

    def _residual(self, states: str, change: str, name: str) -> str:
        """Return LayerNorm(states + dense(change))."""
        return self.add(
            "SkipLayerNormalization",
            self._product(change, f"{name}.dense"),
            states,
            self._weights[f"{name}.LayerNorm.weight"],
            self._weights[f"{name}.LayerNorm.bias"],
            self._weights[f"{name}.dense.bias"],
            epsilon=self._config["layer_norm_eps"],
            domain=_FUSED,
        )

    def serialised(self, first: str, last: str) -> bytes:
        shape = ["phrases", "tokens", self._config["hidden_size"]]
        ends = [[helper.make_tensor_value_info(n, TensorProto.FLOAT, shape)] for n in (first, last)]
        graph = helper.make_graph(self._nodes, "bert", ends[0], ends[1], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()


def bert_graph(weights: Mapping[str, Matrix], config: Mapping[str, Any], input_name: str) -> bytes:
    graph = _Graph(weights, config)
    states = graph.embeddings(input_name)
    for number in range(config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.layer.{number}")
    return graph.serialised(input_name, states)
