"""What training makes, as plain arrays and text, and its safetensors form."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import SerializerFunctionWrapHandler, model_serializer

from dstdict.model.dictionary import Dictionary
from dstdict.storage.bundles import pack, unpack
from dstdict.storage.schema import Schema
from dstdict.tracking.features import Cues
from dstdict.tracking.settings import TrackerSettings


class Description(Schema):
    stored_as = "tracker", 1

    format: Literal["dstdict-tracker"] = "dstdict-tracker"
    version: Literal[1] = 1
    settings: TrackerSettings
    features: list[str]
    cues: Cues | None = None
    dictionary: Dictionary
    by_service: bool = False

    @model_serializer(mode="wrap")
    def _as_first_released(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Leave `by_service` out where it is false, so that earlier releases read the tracker."""
        return {key: part for key, part in dump(self).items() if key != "by_service" or part}

    @property
    def slot_vectors(self) -> int:
        return 1 if self.by_service else len(self.dictionary.ontology.filled_slots)


@dataclass(frozen=True)
class Model:
    description: Description
    weights: dict[str, NDArray[np.float32]]

    def to_bytes(self) -> bytes:
        return pack(self.description, self.weights)

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        return cls(*unpack(content, Description, Path()))

    def with_dictionary(self, dictionary: Dictionary) -> Self:
        """Dictionaries that match the training data alike share their weights."""
        return type(self)(
            self.description.model_copy(update={"dictionary": dictionary}), self.weights
        )
