"""How a recipe names vectors, and the encoders that serve where it names none."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer, ValidationInfo

from dstdict.storage.paths import locate, search_folders

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def default_encoder(language: str) -> str:
    return ENGLISH_ENCODER if language == "en" else MULTILINGUAL_ENCODER


def _file_or_model(name: str, info: ValidationInfo) -> str:
    path = locate(Path(name), search_folders(info))
    return str(path.absolute()) if path else name


def without_folder(name: str) -> str:
    return Path(name).name if Path(name).is_absolute() else name


VectorsName = Annotated[
    str,
    Field(min_length=1),
    AfterValidator(_file_or_model),
    PlainSerializer(without_folder, when_used="json"),
]
