"""The ranker: a small network over a candidate's features and the code of its doubt.

`eval/train_ranker.py` trains it, and writes the files in `weights/`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dstdict.building.features import Feature
from dstdict.model.reasons import Code

Array = NDArray[np.float64]

# These are the keys in a file of weights. An input that a file does not list weighs nothing.
INPUT_NAMES = [*(feature.value for feature in Feature), *(f"doubt_{c.name.lower()}" for c in Code)]
_COLUMNS = {each: column for column, each in enumerate([*Feature, *Code])}


class Inputs(NamedTuple):
    features: Mapping[Feature, float]
    doubt: Code | None


def input_table(inputs: Sequence[Inputs]) -> Array:
    """Make a row for each candidate, with a column for each of `INPUT_NAMES`.

    A key that is no `Feature` raises a KeyError.
    """
    table = np.zeros((len(inputs), len(_COLUMNS)))
    for row, (features, doubt) in zip(table, inputs, strict=True):
        row[[_COLUMNS[feature] for feature in features]] = list(features.values())
        if doubt:
            row[_COLUMNS[doubt]] = 1
    return table


@dataclass(frozen=True)
class Ranker:
    hidden: Array  # It has a row for each of `INPUT_NAMES`.
    hidden_bias: Array
    output: Array
    output_bias: float

    @classmethod
    def from_weights(cls, weights: Mapping[str, Any]) -> Self:
        """A name that is not among `INPUT_NAMES` raises a ValueError: the weights are stale."""
        hidden = np.zeros((len(INPUT_NAMES), len(weights["hidden_bias"])))
        for name, row in weights["hidden"].items():
            hidden[INPUT_NAMES.index(name)] = row
        biases, output = np.array(weights["hidden_bias"]), np.array(weights["output"])
        return cls(hidden, biases, output, weights["output_bias"])

    def log_odds(self, inputs: Sequence[Inputs]) -> Array:
        """Return, for each candidate, the log odds that a bot's author would list it."""
        hidden = input_table(inputs) @ self.hidden + self.hidden_bias
        return np.maximum(hidden, 0) @ self.output + self.output_bias


@cache
def shipped_ranker(kind: Literal["encoder", "file"], language: str) -> Ranker:
    """Cosines differ by the kind of vectors, and only English has WordNet."""
    profile = kind if language == "en" else "multilingual"
    file = files(__package__).joinpath("weights", f"{profile}.json")
    return Ranker.from_weights(json.loads(file.read_bytes()))
