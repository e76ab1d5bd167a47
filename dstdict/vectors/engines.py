"""The heavy operations of counter-fitting: in NumPy for the processor, and in torch for a GPU."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np
from threadpoolctl import ThreadpoolController

from dstdict.vectors.devices import device_named
from dstdict.vectors.neighbours import pair_cosines
from dstdict.vectors.space import Matrix, Rows

_WORTH_A_GPU = 1e12  # multiplications: about ten seconds on two cores
_PART = 2_048  # rows or pairs that are worth a thread


class Engine(Protocol):
    """Vectors stay in the engine's own form between `put` and `get`."""

    tile: int  # rows to a side of one product

    def put(self, matrix: Matrix) -> Any: ...

    def get(self, vectors: Any) -> Matrix: ...

    def reaching(self, first: Any, second: Any, floor: float) -> Rows:
        """The flat places in `first @ second.T` that reach `floor`."""

    def spread(self, job: Callable[[Rows], Rows], tiles: list[Rows]) -> list[Rows]:
        """`map`, with all cores at work."""

    def cosines(self, vectors: Any, pairs: Rows) -> Matrix: ...

    def mix(self, vectors: Any, targets: Rows, inputs: Rows, weights: Matrix) -> Any:
        """Each target becomes the weighted sum of its inputs, at unit length."""


class NumpyEngine:
    tile = 512

    def put(self, matrix: Matrix) -> Matrix:
        return matrix

    def get(self, vectors: Matrix) -> Matrix:
        return vectors

    def reaching(self, first: Matrix, second: Matrix, floor: float) -> Rows:
        return np.flatnonzero(first @ second.T >= floor)

    @cached_property
    def _blas(self) -> Any:
        return ThreadpoolController().select(user_api="blas")

    def spread(self, job: Callable[[Any], Any], tiles: list[Any]) -> list[Any]:
        if len(tiles) < 2:
            return [*map(job, tiles)]
        # BLAS would share out the products alone, and leave the rest to one core.
        threads = max((library["num_threads"] for library in self._blas.info()), default=1)
        with self._blas.limit(limits=1), ThreadPoolExecutor(threads) as pool:
            return [*pool.map(job, tiles)]

    def cosines(self, vectors: Matrix, pairs: Rows) -> Matrix:
        blocks = [pairs[part] for part in parts(len(pairs))]
        return np.concatenate(self.spread(partial(pair_cosines, vectors), blocks))

    def mix(self, vectors: Matrix, targets: Rows, inputs: Rows, weights: Matrix) -> Matrix:
        from scipy.sparse import csr_array

        size, mixed = len(vectors), np.empty_like(vectors)
        mixing = csr_array((weights, (targets, inputs)), shape=(size, size))

        def mix_part(part: slice) -> None:
            sums = (mixing if size <= _PART else mixing[part]) @ vectors
            lengths = np.sqrt(np.einsum("ij,ij->i", sums, sums).clip(1e-24))
            np.divide(sums, lengths[:, None], out=mixed[part])

        self.spread(mix_part, parts(size))
        return mixed


def parts(size: int) -> list[slice]:
    return [slice(start, start + _PART) for start in range(0, size or 1, _PART)]


class TorchEngine:
    tile = 8_192
    _PAIRS_AT_ONCE = 65_536

    def __init__(self, device: str) -> None:
        import torch

        self.torch, self.device = torch, device_named(device, gpu_pays=True)

    def put(self, matrix: Any) -> Any:
        return self.torch.as_tensor(matrix, device=self.device)

    def get(self, vectors: Any) -> Any:
        return vectors.cpu().numpy()

    def reaching(self, first: Any, second: Any, floor: float) -> Rows:
        return self.get((first @ second.T >= floor).ravel().nonzero().ravel())

    def spread(self, job: Callable[[Rows], Rows], tiles: list[Rows]) -> list[Rows]:
        return [*map(job, tiles)]

    def cosines(self, vectors: Any, pairs: Rows) -> Matrix:
        blocks = self.put(pairs).split(self._PAIRS_AT_ONCE)
        return self.get(self.torch.cat([vectors[b].prod(dim=1).sum(dim=1) for b in blocks]))

    def mix(self, vectors: Any, targets: Rows, inputs: Rows, weights: Matrix) -> Any:
        places, shape = self.put(np.stack([targets, inputs])), (len(vectors),) * 2
        mixing = self.torch.sparse_coo_tensor(
            places, self.put(weights), shape, check_invariants=True
        )
        return self.torch.nn.functional.normalize(mixing @ vectors)


def engine_for(device: str, multiplications: float) -> Engine:
    """A small job would be done before torch had been imported."""
    if device == "cpu" or (device == "auto" and multiplications < _WORTH_A_GPU):
        return NumpyEngine()
    engine = TorchEngine(device)
    return NumpyEngine() if engine.device.type == "cpu" else engine
