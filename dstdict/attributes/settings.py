"""A recipe for the `attributes` commands."""

from typing import Annotated, Literal

from pydantic import Field

from dstdict.storage.paths import ExpectedPaths, InputPath, InputPaths
from dstdict.storage.schema import ANY_CASE, Schema
from dstdict.vectors.naming import ENGLISH_ENCODER, VectorsName

GroupName = Annotated[
    Literal["similarity", "sme", "wikipedia", "wordnet", "ngrams", "edges", "ancestors", "words"],
    ANY_CASE,
]
PAPERS_GROUPS: tuple[GroupName, ...] = ("similarity", "sme", "wikipedia", "wordnet", "ngrams")


class SmeSettings(Schema):
    """`model` is a folder that `train-sme` wrote. Without one, the rest says how to train."""

    model: InputPath | None = None
    epochs: int = Field(default=3, ge=0, le=10_000)
    batch: int = Field(default=1_024, ge=2, le=100_000)
    rate: float = Field(default=0.001, gt=0, le=0.1)
    term_rate: float = Field(default=0.005, ge=0, le=0.05)
    held_out: float = Field(default=0.02, gt=0, le=0.5)
    seed: int = Field(default=0, ge=0, lt=2**32)


class ClassifierSettings(Schema):
    """The defaults are the paper's, but for `balanced`."""

    kind: Annotated[Literal["linear", "rule"], ANY_CASE] = "linear"
    scaling: Annotated[Literal["l2", "l1"], ANY_CASE] = "l2"
    clip: bool = True
    cost: float = Field(default=1.0, gt=0, le=1e9)
    balanced: bool = True
    sides: bool = False
    validation_weight: float = Field(default=0, ge=0, le=1_000)
    implied_weight: float = Field(default=0, ge=0, le=1_000)


class AttributeRecipe(Schema):
    stored_as = "recipe", 1

    version: int = Field(default=1, ge=1)
    train: ExpectedPaths = ()
    validation: ExpectedPaths = ()
    test: ExpectedPaths = ()
    features: tuple[GroupName, ...] = Field(default=PAPERS_GROUPS, min_length=1)
    vectors: VectorsName = ENGLISH_ENCODER
    more_vectors: tuple[VectorsName, ...] = ()
    retrofit: bool | None = None
    vocabulary: InputPath | None = None
    conceptnet: InputPaths = ()
    wikipedia: InputPaths = ()
    ngrams: InputPaths = ()
    pair_counts: InputPaths = ()
    sme: SmeSettings = Field(default_factory=SmeSettings)
    classifier: ClassifierSettings = Field(default_factory=ClassifierSettings)

    @property
    def groups(self) -> tuple[GroupName, ...]:
        return (
            ("similarity",) if self.classifier.kind == "rule" else (*dict.fromkeys(self.features),)
        )
