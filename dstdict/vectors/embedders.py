"""An embedder gives phrases their vectors. It is either a vector file or an encoder."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, Protocol

import numpy as np

from dstdict.errors import InputError
from dstdict.lexicon.frequency import frequent_words
from dstdict.lexicon.pair_files import read_words
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint, fingerprint
from dstdict.storage.files import digest
from dstdict.vectors import runtimes
from dstdict.vectors.encoder import Encoder
from dstdict.vectors.reading import read_vectors
from dstdict.vectors.settings import SpaceSettings
from dstdict.vectors.space import Matrix, VectorSpace, unit_length

_HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]*/[\w.-]+")
_FILE_NAME = re.compile(r".*\.(txt|vec|bin|safetensors|gz|xz|bz2|zip)", re.IGNORECASE)


class Embedder(Protocol):
    kind: Literal["file", "encoder"]

    @property
    def fingerprint(self) -> str:
        """A hash that changes when the vectors do."""

    @property
    def space(self) -> VectorSpace:
        """A file's whole content, or an encoder's vocabulary."""

    def embed(self, phrases: Sequence[str]) -> Matrix:
        """Return a unit vector for each phrase, or zeros for one that has none."""


def is_hub_name(name: str) -> bool:
    return bool(_HUB_NAME.fullmatch(name)) and not _FILE_NAME.fullmatch(name)


def is_encoder(name: str) -> bool:
    if Path(name).exists():
        return any((Path(name) / file).exists() for file in ("config.json", "modules.json"))
    if is_hub_name(name):
        return True
    remedy = "Name a vector file, a spaCy pipeline's folder, or an encoder as `owner/model`."
    raise InputError("was not found", remedy, name)


def open_vectors(
    name: str,
    language: str,
    vocabulary: Callable[[], list[str]],
    device: str = "cpu",
    *,
    rough: bool = False,
) -> Embedder:
    """Open vectors by name, without loading them. An encoder will encode the `vocabulary`."""
    if is_encoder(name):
        return EncoderEmbedder(Encoder(name, device, rough=rough), vocabulary())
    return FileEmbedder(Path(name), language)


def open_embedder(settings: SpaceSettings, language: str, device: str = "cpu") -> Embedder:
    """Open the vectors that the settings name, or the language's default encoder."""
    vocabulary = partial(vocabulary_of, settings, language)
    return open_vectors(settings.vectors_for(language), language, vocabulary, device)


def vocabulary_of(settings: SpaceSettings, language: str) -> list[str]:
    if settings.vocabulary:
        return read_words(settings.vocabulary)
    return frequent_words(language, settings.vocabulary_size)


class FileEmbedder:
    kind: Literal["file", "encoder"] = "file"

    def __init__(self, path: Path, language: str) -> None:
        self.path, self.language = path, language

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.path)

    @cached_property
    def space(self) -> VectorSpace:
        return read_vectors(self.path, self.language)

    def embed(self, phrases: Sequence[str]) -> Matrix:
        return self.space.embed(phrases)


class EncoderEmbedder:
    """An encoder's vectors share a large common part, so the vocabulary's mean is taken away."""

    kind: Literal["file", "encoder"] = "encoder"

    def __init__(self, encoder: Encoder, words: list[str]) -> None:
        self.encoder, self.words = encoder, words

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.encoder.revision, self.words, *["rough"] * self.encoder.rough)

    @cached_property
    def _centred(self) -> tuple[VectorSpace, Matrix]:
        matrix = cached_array(
            "vocabularies",
            (self.fingerprint, code_fingerprint(Encoder, runtimes)),
            lambda: self.encoder.encode(self.words, f"Encoding {len(self.words):,} words, once"),
        )
        mean = matrix.mean(axis=0, dtype=np.float64).astype(np.float32)
        return VectorSpace(self.words, unit_length(matrix - mean)), mean

    @property
    def space(self) -> VectorSpace:
        return self._centred[0]

    def embed(self, phrases: Sequence[str]) -> Matrix:
        space, mean = self._centred
        rows = np.array([space.index.get(phrase, -1) for phrase in phrases], np.intp)
        vectors = space.matrix[rows]
        if len(unknown := np.flatnonzero(rows < 0)):
            encoded = self.encoder.encode([phrases[i] for i in unknown.tolist()])
            vectors[unknown] = unit_length(encoded - mean)
        return vectors
