"""A screen finds, in a tile, the pairs whose product may reach a floor. It misses none."""

import os
from functools import cache
from typing import Any, Protocol

import numpy as np

from dstdict.storage.cache import cached
from dstdict.vectors.engines import Engine, parts
from dstdict.vectors.space import Matrix, Rows

_ROUNDING = 1e-4  # of a product in float32
# Numbers have seven bits, because some processors add two products in sixteen, and would saturate.
_LARGEST, _ZERO = 63, 64
_PRODUCT = f"""
    <ir_version: 8, opset_import: ["": 17]>
    product (uint8[m, k] rows, int8[k, n] columns) => (int32[m, n] products)
    <uint8 zero = {{{_ZERO}}}>
    {{ products = MatMulInteger(rows, columns, zero) }}
"""


class Screen(Protocol):
    def rows(self, rows: Rows) -> Any:
        """Gather some vectors as the rows of a product."""

    def columns(self, rows: Rows) -> Any:
        """Gather some vectors as the columns of a product."""

    def passing(self, rows: Any, columns: Any) -> Rows:
        """Return the flat places in the product that may reach the floor."""


class FloatScreen:
    def __init__(self, vectors: Matrix, floor: float, engine: Engine) -> None:
        self._vectors, self._floor, self._engine = engine.put(vectors), floor - _ROUNDING, engine

    def rows(self, rows: Rows) -> Any:
        return self._vectors[rows]

    columns = rows

    def passing(self, rows: Any, columns: Any) -> Rows:
        return self._engine.reaching(rows, columns, self._floor)


class ByteScreen:
    """Rounds vectors of at most unit length to bytes, which a processor multiplies much faster.

    If rounding moves no vector by more than e, it moves no product by more than 2e + e². The floor
    is lowered by that much.
    """

    USUAL_SLACK = 0.055

    def __init__(self, vectors: Matrix, floor: float) -> None:
        # A rotation keeps products, and spreads the few large components over all the bytes.
        square = np.random.default_rng(0).normal(size=(vectors.shape[1],) * 2)
        rotation = np.linalg.qr(square)[0].astype(np.float32)
        # Each block is turned twice, so that the whole matrix is never copied in floats.
        blocks = parts(len(vectors))
        largest = max(float(np.abs(vectors[block] @ rotation).max()) for block in blocks)
        scale, error = _LARGEST / max(largest, 1e-6), 0.0
        self._bytes = np.empty(vectors.shape, np.int8)
        for block in blocks:
            turned = vectors[block] @ rotation * scale
            self._bytes[block] = np.rint(turned)
            lengths = np.linalg.norm(turned - self._bytes[block], axis=1)
            error = max(error, float(lengths.max()) / scale)
        self._floor = int(np.floor((floor - 2 * error - error**2 - _ROUNDING) * scale**2))
        self._session = _session()

    def rows(self, rows: Rows) -> Any:
        return (self._bytes[rows] + _ZERO).view(np.uint8)

    def columns(self, rows: Rows) -> Any:
        return np.ascontiguousarray(self._bytes[rows].T)

    def passing(self, rows: Any, columns: Any) -> Rows:
        (products,) = self._session.run(None, {"rows": rows, "columns": columns})
        return np.flatnonzero(products >= self._floor)


@cache
def _session() -> Any:
    """NumPy has no fast product of integers, and ONNX Runtime has."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports its use over the network
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Each core has tiles of its own.
    graph = cached("encoders", _PRODUCT, _compiled, bytes, bytes)  # onnx is slow to import.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def _compiled() -> bytes:
    from onnx.parser import parse_model

    return parse_model(_PRODUCT).SerializeToString()
