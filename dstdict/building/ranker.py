"""The ranker: a small network over a candidate's clues, trained by `eval/train_ranker.py`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

# Cosines differ by the kind of vectors, and other languages have no English resources.
Profile = Literal["encoder", "file", "multilingual"]
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Ranker:
    features: list[str]
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: float

    @classmethod
    def from_weights(cls, weights: Mapping[str, Any]) -> "Ranker":
        hidden = weights["hidden"]
        arrays = map(np.array, ([*hidden.values()], weights["hidden_bias"], weights["output"]))
        return cls(list(hidden), *arrays, weights["output_bias"])  # type: ignore[call-arg,arg-type]

    def log_odds(self, clues: Sequence[Mapping[str, float]]) -> Array:
        """That a bot's author would list the phrase."""
        hidden = table(clues, self.features) @ self.hidden + self.hidden_bias
        return np.maximum(hidden, 0) @ self.output + self.output_bias


def table(clues: Sequence[Mapping[str, float]], features: Sequence[str]) -> Array:
    rows = [[own.get(feature, 0) for feature in features] for own in clues]
    return np.array(rows, np.float64).reshape(-1, len(features))


@cache
def shipped_ranker(profile: Profile) -> Ranker:
    file = files("dstdict.building").joinpath("rankers", f"{profile}.json")
    return Ranker.from_weights(json.loads(file.read_bytes()))
