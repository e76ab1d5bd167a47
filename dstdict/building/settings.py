"""The settings of a build. A recipe has these among its keys."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from dstdict.errors import InputError
from dstdict.model.acceptance import usual_threshold
from dstdict.storage.documents import SchemaError
from dstdict.storage.paths import InputPath, InputPaths
from dstdict.storage.schema import ANY_CASE, Schema
from dstdict.vectors.embedders import is_encoder
from dstdict.vectors.settings import SpaceSettings

Method = Annotated[Literal["radius", "ranked"], ANY_CASE]
Radius = Annotated[float, Field(ge=0, le=0.8)]
Threshold = Annotated[float, Field(ge=0, le=1)]

_CUT_OFFS = {"radius": "radius", "ranked": "threshold"}
# Each default radius is where wrong phrases start to be accepted, as read on several ontologies.
_RADIUS = {"file": 0.15, "english encoder": 0.2, "other encoder": 0.1}
# Encoding the vocabulary is most of a first build, and this method draws little on rare words.
_RANKED_VOCABULARY = 20_000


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
    column: str | None = None  # This column or key of `utterances` has the user's words.
    chat: ChatSettings | None = None
    radius: Radius | None = None
    entries: int = Field(default=10, ge=1, le=200)

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Take a `radius` as asking for the radius method, as the ranked one has none."""
        if isinstance(data, dict) and data.get("radius") is not None:
            return {"method": "radius"} | data
        return data

    @property
    def cut_off(self) -> str:
        """The name of the setting that decides what is accepted."""
        return _CUT_OFFS[self.method]

    def recorded(self) -> dict[str, Any]:
        """Return the settings as `built_with` keeps them."""
        fields = set(BuildSettings.model_fields)
        return self.model_dump(mode="json", include=fields, exclude_none=True)


def with_method(flags: dict[str, Any]) -> dict[str, Any]:
    """Make `--radius` or `--threshold` choose its own method, whichever one the recipe names."""
    asked = [m for m, cut_off in _CUT_OFFS.items() if flags.get(cut_off) is not None]
    if len({*asked, *filter(None, [str(flags.get("method") or "").lower()])}) > 1:
        problem = "--radius is for the radius method, and --threshold for ranked"
        raise InputError(problem, "Give one of them, and no other --method.")
    return flags | {"method": asked[0]} if asked else flags


def with_defaults(settings: BuildSettings, language: str) -> BuildSettings:
    """Fill in the settings whose defaults depend on the language and the vectors."""
    vectors = settings.vectors_for(language)
    encoder = "english encoder" if language == "en" else "other encoder"
    filled: dict[str, Any] = {"vectors": vectors, "radius": None, "threshold": None}
    default = _RADIUS[encoder if is_encoder(vectors) else "file"]
    if settings.method == "ranked":
        default = usual_threshold(language)
        if is_encoder(vectors) and "vocabulary_size" not in settings.model_fields_set:
            filled["vocabulary_size"] = _RANKED_VOCABULARY
    given = getattr(settings, settings.cut_off)
    filled[settings.cut_off] = default if given is None else given
    return settings.model_copy(update=filled)
