"""Counter-fitting for phrases that no constraint names: x + MLP(x), on top of a frozen encoder.

Counter-fitting moves only the words in its constraints. This map was trained to do the same to any
vector: the phrases of one value attract, and those of its siblings repel. `eval/train_map.py`
trains it, and docs/methods.md has the method.
"""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from dstdict.errors import MissingResourceError
from dstdict.storage.bundles import Arrays
from dstdict.storage.cache import array_fingerprint, fingerprint
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.space import Matrix, unit_length

WEIGHTS = Path(__file__).with_name("weights")


def weights_path(encoder: str, suffix: str) -> Path:
    return WEIGHTS / f"{encoder.rpartition('/')[2]}{suffix}"


class MappedEncoder:
    def __init__(self, encoder: Encoder, weights: Arrays) -> None:
        self.encoder = encoder
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self._known: dict[str, Matrix] = {}

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(
            self.encoder.revision, array_fingerprint(*(a for _, a in sorted(self._weights.items())))
        )

    def knowing(self, keys: Sequence[str]) -> "MappedEncoder":
        """Return a copy that has encoded these phrases in one batch, and so has them at once."""
        twin = copy(self)
        twin._known = dict(zip(keys, self.embed(keys), strict=True)) if keys else {}
        return twin

    def embed(self, keys: Sequence[str]) -> Matrix:
        if len(keys) == 1 and keys[0] in self._known:
            return self._known[keys[0]][None]
        # Half of a surrogate pair can reach us from JSON, and the tokenizer refuses it.
        texts = [key.encode(errors="replace").decode() for key in keys]
        try:
            encoded = self.encoder.encode(texts, "Encoding phrases")
        except MissingResourceError as error:
            remedy = "Run this once with a network, or copy Hugging Face's cache to this machine."
            raise MissingResourceError(error.problem, remedy) from error
        weights = self._weights
        vectors = unit_length(encoded - weights["mean"])
        hidden = (vectors @ weights["inner"] + weights["bias"]).clip(min=0)
        return unit_length(vectors + hidden @ weights["outer"])


@cache
def mapped_encoder(name: str) -> MappedEncoder:
    """A process loads each encoder once, however many dictionaries it resolves with."""
    return MappedEncoder(Encoder(name), load_file(weights_path(name, ".safetensors")))
