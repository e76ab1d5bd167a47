"""The settings of a corpus and of the tracker. A recipe is made of these."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from dstdict.storage.paths import ExpectedPaths
from dstdict.storage.schema import ANY_CASE, Schema

CorpusFormat = Annotated[
    Literal["dstc2", "dstc3", "woz", "schema-guided", "multiwoz", "jsonl"], ANY_CASE
]
Share = Annotated[float, Field(gt=0)]


class CorpusSettings(Schema):
    """`path` holds every split; or `train`, `dev` and `test` name them one by one."""

    path: ExpectedPaths = ()
    train: ExpectedPaths = ()
    dev: ExpectedPaths = ()
    test: ExpectedPaths = ()
    format: CorpusFormat | None = None
    shares: tuple[Share, Share, Share] = (70, 15, 15)
    seed: int = 0
    open_slots: Annotated[Literal["track", "skip"], ANY_CASE] = "track"

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"path": data} if isinstance(data, str | Path | list) else data


class TrackerSettings(Schema):
    lexical: bool = False
    ensemble: int = Field(default=4, ge=1, le=64)
    seed: int = Field(default=0, ge=0, lt=2**32)
    hidden: int = Field(default=32, ge=4, le=1024)
    dropout: float = Field(default=0.3, ge=0, lt=1)
    learning_rate: float = Field(default=0.004, gt=0, le=1)
    weight_decay: float = Field(default=0.5, ge=0, le=10)
    batch: int = Field(default=32, ge=1)
    epochs: int = Field(default=40, ge=1)
    patience: int = Field(default=4, ge=1)
