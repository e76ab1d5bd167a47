"""Counter-fitting for phrases that no constraint names: x + MLP(x), on top of a frozen encoder.

Counter-fitting moves only the words in its constraints. This map was trained to do the same to any
vector: the phrases of one value attract, and those of its siblings repel. `eval/train_map.py`
trains it, and docs/methods.md has the method.
"""

from functools import cache, cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from dstdict.storage.bundles import Arrays
from dstdict.storage.cache import array_fingerprint
from dstdict.vectors.space import Matrix, unit_length


def map_path(encoder: str) -> Path:
    return Path(__file__).with_name("maps") / f"{encoder.rpartition('/')[2]}.safetensors"


class LearnedMap:
    def __init__(self, weights: Arrays) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.mean = self._weights["mean"]

    @cached_property
    def fingerprint(self) -> str:
        return array_fingerprint(*(array for _, array in sorted(self._weights.items())))

    def apply(self, vectors: Matrix) -> Matrix:
        """Map unit vectors, from which the encoder's common part has been taken away."""
        hidden = vectors @ self._weights["inner"]
        hidden += self._weights["bias"]
        return unit_length(vectors + hidden.clip(min=0, out=hidden) @ self._weights["outer"])


@cache
def shipped_map(encoder: str) -> LearnedMap:
    """Only the two default encoders have one."""
    return LearnedMap(load_file(map_path(encoder)))
