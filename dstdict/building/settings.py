"""The settings of a build. A recipe is made of these."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from dstdict.errors import InputError
from dstdict.lexicon.constraints import ConstraintSettings
from dstdict.storage.documents import SchemaError
from dstdict.storage.paths import InputPath, InputPaths
from dstdict.storage.schema import ANY_CASE, Schema
from dstdict.vectors.counterfitting import CounterFitSettings
from dstdict.vectors.fitting import Methods
from dstdict.vectors.naming import ENGLISH_ENCODER, MULTILINGUAL_ENCODER, VectorsName

Method = Annotated[Literal["radius", "ranked"], ANY_CASE]
Radius = Annotated[float, Field(ge=0, le=0.8)]
Threshold = Annotated[float, Field(ge=0, le=1)]

_CUT_OFFS = {"radius": "radius", "ranked": "threshold"}


class SpaceSettings(Schema):
    """Which vectors to start from, and how to counter-fit them."""

    vectors: VectorsName | None = None
    vocabulary: InputPath | None = None
    vocabulary_size: int = Field(default=50_000, ge=100, le=300_000)
    constraints: ConstraintSettings = Field(default_factory=ConstraintSettings)
    counter_fitting: CounterFitSettings = Field(default_factory=CounterFitSettings)

    def vectors_for(self, language: str) -> str:
        return self.vectors or (ENGLISH_ENCODER if language == "en" else MULTILINGUAL_ENCODER)


class WholeSpaceSettings(Methods):
    """What `vectors fit` takes beyond a build's settings."""

    more_vectors: tuple[VectorsName, ...] = ()
    taxonomy: float = Field(default=0, ge=0, le=10)
    dimensions: int | None = Field(default=None, ge=2)
    rare_words: bool = False
    rough: bool = False


def _check_url(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url):
        remedy = "Write it as http://localhost:8080/v1, and put any key in DSTDICT_CHAT_KEY."
        raise SchemaError("this is not an endpoint's plain address", remedy)
    return url


class ChatSettings(Schema):
    """An OpenAI-compatible endpoint. Its key is never a setting."""

    url: Annotated[str, AfterValidator(_check_url)]
    model: str = Field(min_length=1)
    timeout: float = Field(default=60, gt=0)
    retries: int = Field(default=4, ge=0, le=20)
    max_tokens: int = Field(default=1_500, ge=16)


class BuildSettings(SpaceSettings):
    method: Method = "ranked"
    threshold: Threshold | None = None
    candidates: InputPaths = ()
    utterances: InputPath | None = None
    chat: ChatSettings | None = None
    radius: Radius | None = None
    entries: int = Field(default=10, ge=1, le=200)

    @classmethod
    def expand(cls, data: Any) -> Any:
        """A radius means nothing to the ranked method, so giving one asks for the other."""
        if isinstance(data, dict) and data.get("radius") is not None:
            return {"method": "radius"} | data
        return data

    @property
    def cut_off(self) -> str:
        """The name of the setting that decides what is accepted."""
        return _CUT_OFFS[self.method]

    def recorded(self) -> dict[str, Any]:
        """The settings as `built_with` keeps them."""
        fields = set(BuildSettings.model_fields)
        return self.model_dump(mode="json", include=fields, exclude_none=True)


def with_method(flags: dict[str, Any]) -> dict[str, Any]:
    """A cut-off among the flags asks for its method, whichever the recipe has."""
    asked = [m for m, cut_off in _CUT_OFFS.items() if flags.get(cut_off) is not None]
    if len({*asked, *filter(None, [str(flags.get("method") or "").lower()])}) > 1:
        problem = "--radius is for the radius method, and --threshold for ranked"
        raise InputError(problem, "Give one of them, and no other --method.")
    return flags | {"method": asked[0]} if asked else flags
