"""The settings that choose vectors and fit them. A recipe has these among its keys."""

from pydantic import Field

from dstdict.lexicon.constraints import ConstraintSettings
from dstdict.storage.paths import InputPath
from dstdict.storage.schema import Schema
from dstdict.vectors.counterfitting import CounterFitSettings
from dstdict.vectors.fitting import Methods
from dstdict.vectors.naming import VectorsName, default_encoder


class SpaceSettings(Schema):
    """Which vectors to start from, and how to counter-fit them."""

    vectors: VectorsName | None = None
    vocabulary: InputPath | None = None
    vocabulary_size: int = Field(default=50_000, ge=100, le=300_000)
    constraints: ConstraintSettings = Field(default_factory=ConstraintSettings)
    counter_fitting: CounterFitSettings = Field(default_factory=CounterFitSettings)

    def vectors_for(self, language: str) -> str:
        return self.vectors or default_encoder(language)


class WholeSpaceSettings(Methods):
    """What `vectors fit` takes beyond a build's settings."""

    more_vectors: tuple[VectorsName, ...] = ()
    taxonomy: float = Field(default=0, ge=0, le=10)
    dimensions: int | None = Field(default=None, ge=2)
    rare_words: bool = False
    rough: bool = False
