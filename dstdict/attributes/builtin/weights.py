"""The shipped weights of the built-in model."""

from pathlib import Path
from typing import Any, Literal

from dstdict.attributes.classifier import Classifier
from dstdict.attributes.scoring import Score
from dstdict.storage.schema import Schema

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(Schema):
    """`veto` asks only whether the attribute has anything to do with the first term.

    The task's noes are seldom adjectives, so `classifier` alone would say that a frog is expensive
    and a snail is not.
    """

    stored_as = "file of attribute weights", 1

    format: Literal["dstdict-attribute-weights"] = "dstdict-attribute-weights"
    version: Literal[1] = 1
    settings: dict[str, Any]
    classifier: Classifier
    veto: Classifier
    scores: dict[str, Score]
