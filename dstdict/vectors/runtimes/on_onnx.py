"""A BERT encoder on the CPU, as both default encoders are. It imports no torch or transformers.

It computes in float32, so its vectors are torch's to within rounding. Dynamic int8 would be faster,
but scales by the batch, so that a phrase's vector would depend on its neighbours.
"""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from dstdict.storage.cache import cached, code_fingerprint
from dstdict.vectors import runtimes
from dstdict.vectors.space import Matrix

_WORDS = "embeddings.word_embeddings.weight"
_INPUT = "words"
_PLAIN_BERT = {"model_type": "bert", "hidden_act": "gelu"}


def is_plain_bert(folder: Path) -> bool:
    """True if the model is one that `bert_graph` converts: a bare BERT in one float32 file."""
    if not all((folder / name).is_file() for name in ("model.safetensors", "tokenizer.json")):
        return False
    config = _config(folder)
    with safe_open(folder / "model.safetensors", "numpy") as weights:
        return (
            config.items() >= _PLAIN_BERT.items()
            and config.get("position_embedding_type", "absolute") == "absolute"
            and not config.get("is_decoder")
            and {_WORDS, "embeddings.LayerNorm.weight"} <= set(weights.keys())
            and weights.get_slice(_WORDS).get_dtype() == "F32"
        )


class OnnxRuntime:
    def __init__(self, folder: Path, revision: str, max_tokens: int) -> None:
        # Without this, ONNX Runtime reports its use to its makers over the network.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        weights: Any = safe_open(folder / "model.safetensors", "numpy")
        self._weights, self._words = weights, weights.get_slice(_WORDS)
        key = revision, code_fingerprint(runtimes)
        graph = cached("encoders", key, lambda: self._converted(folder), bytes, bytes)
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        if (threads := os.environ.get("OMP_NUM_THREADS", "")).isdecimal():  # as torch and NumPy do
            options.intra_op_num_threads = int(threads)
        # Between calls, idle threads would spin and take the core that NumPy or a server needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def _converted(self, folder: Path) -> bytes:
        from dstdict.vectors.runtimes.bert_graph import bert_graph

        names = set(self._weights.keys()) - {_WORDS}
        return bert_graph({n: self._weights.get_tensor(n) for n in names}, _config(folder), _INPUT)

    def token_ids(self, phrases: list[str]) -> list[list[int]]:
        return [self._tokenizer.encode(phrase).ids for phrase in phrases]

    def states(self, batch: list[list[int]]) -> Matrix:
        words = np.array([[self._words[token] for token in tokens] for tokens in batch])
        return self._session.run(None, {_INPUT: words})[0]


def _config(folder: Path) -> dict[str, Any]:
    return json.loads((folder / "config.json").read_bytes())
