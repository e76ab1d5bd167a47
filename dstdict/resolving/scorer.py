"""From measures to chances: a softmax over the values and "no value", with a few weights.

"No value" has a score of its own, so an answer that is far from every value gives none of them a
high chance. Two values that fit alike share theirs. `eval/train_scorer.py` fits the weights.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from dstdict.resolving.measures import OF_A_VALUE, OF_NO_VALUE, Measures


def scorer_path(encoder: str) -> Path:
    return Path(__file__).with_name("weights") / f"{encoder.rpartition('/')[2]}.json"


@dataclass(frozen=True)
class Scorer:
    of_a_value: dict[str, float]
    of_no_value: dict[str, float]
    min_confidence: float  # This is the default caution.

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def log_odds(self, measures: Measures) -> list[float]:
        """Return each value's log odds against no value."""
        scores = measures.of_values @ np.array([self.of_a_value[name] for name in OF_A_VALUE])
        none = measures.of_no_value @ np.array([self.of_no_value[name] for name in OF_NO_VALUE])
        return (scores - none).tolist()
