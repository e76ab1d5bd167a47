"""The two small networks that read a candidate's features.

The ranker says how likely a bot's author is to list the phrase, and so orders the entries. The
judge says how likely the phrase is to be right, and so decides what is accepted. The two differ:
"thai cuisine" is right and seldom listed, and authors list "curry" though it is not the same.
`eval/train_ranker.py` and `eval/train_judge.py` write the files in `weights/`.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dstdict.building.features import COLUMNS, Feature, Profile

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Network:
    hidden: Array  # It has a row for each feature.
    hidden_bias: Array
    output: Array
    output_bias: float

    @classmethod
    def from_weights(cls, weights: Mapping[str, Any]) -> Self:
        """An unlisted feature weighs nothing. An unknown one raises a ValueError: it is stale."""
        hidden = np.zeros((len(COLUMNS), len(weights["hidden_bias"])))
        for name, row in weights["hidden"].items():
            hidden[COLUMNS[Feature(name)]] = row
        biases, output = np.array(weights["hidden_bias"]), np.array(weights["output"])
        return cls(hidden, biases, output, weights["output_bias"])

    def log_odds(self, table: Array) -> Array:
        """`table` has a row for each candidate, and a column for each feature."""
        return (
            np.maximum(table @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        )


class Networks(NamedTuple):
    ranker: Network
    judge: Network


@cache
def shipped_networks(profile: Profile) -> Networks:
    paths = (files(__package__) / "weights" / f"{n}-{profile}.json" for n in Networks._fields)
    return Networks(*(Network.from_weights(json.loads(path.read_bytes())) for path in paths))
