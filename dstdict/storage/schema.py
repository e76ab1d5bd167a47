"""The base class and field types that the schemas of all our files share."""

import re
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    model_validator,
)

from dstdict.storage.documents import SchemaError, refuse_unknown_keys
from dstdict.storage.files import tidy
from dstdict.storage.parsing import JsonNumber

MAX_PHRASE_LENGTH = 1_000  # Longer text is a pasted document, and would slow every later step.


class Schema(BaseModel):
    """A schema is immutable, and refuses unknown keys. A key left empty takes its default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
    # A whole file's schema gives the file's name in messages, and the newest version it reads.
    stored_as: ClassVar[tuple[str, int] | None] = None

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if cls.stored_as:
            _refuse_newer(data, *cls.stored_as)
        data = cls.expand({} if data is None else data)
        refuse_unknown_keys(data, list(cls.model_fields))
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Rewrite the short forms that a subclass allows."""
        return data


def as_text(data: Any) -> Any:
    """Turn JSON's numbers and booleans back into the text that was typed: `1.50`, `true`."""
    if isinstance(data, JsonNumber):
        return data.spelling
    if isinstance(data, bool | int):
        return str(data).lower()
    return tidy(data) if isinstance(data, str) else data


def _check_phrase(phrase: str) -> str:
    if not phrase:
        raise SchemaError("a name or phrase is empty", "Fill it in, or remove it.")
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise SchemaError(f"text is over {MAX_PHRASE_LENGTH:,} characters", "Shorten it.")
    if not phrase.isascii() and re.search(r"[\ud800-\udfff]", phrase):
        raise SchemaError("text holds half of an escaped character", "Type it again.")
    return phrase


def one_or_many(data: Any) -> Any:
    return [data] if isinstance(data, str | Path) else data


def _folded(keyword: Any) -> Any:
    return keyword.strip().lower() if isinstance(keyword, str) else keyword


def _check_language(code: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}([-_]\w+)*", code):
        raise SchemaError(f"'{code}' is not a language code", "Write one such as en, de or it.")
    return code


Phrase = Annotated[str, BeforeValidator(as_text), AfterValidator(_check_phrase)]
Phrases = Annotated[tuple[Phrase, ...], BeforeValidator(one_or_many)]
Language = Annotated[str, AfterValidator(str.strip), AfterValidator(_check_language)]
ANY_CASE = BeforeValidator(_folded)  # With this, a keyword such as `radius` may have capitals.


def _refuse_newer(data: Any, what: str, newest: int) -> None:
    version = str(data.get("version", "")) if isinstance(data, dict) else ""
    if version.isdecimal() and int(version) > newest:
        problem = f"this {what} has version {version}, and this dstdict reads up to {newest}"
        raise SchemaError(problem, "Upgrade dstdict.", "version")
