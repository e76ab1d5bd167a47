"""A Hugging Face text encoder, run on words and short phrases."""

import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from dstdict.errors import DstdictError, InputError, MissingResourceError
from dstdict.progress import track
from dstdict.storage.files import digest
from dstdict.vectors.devices import is_on_cpu
from dstdict.vectors.space import Matrix

log = logging.getLogger(__name__)

_MODEL_FILES = [
    "config.json",
    "model*.safetensors*",
    "*token*.json",
    "vocab.*",
    "merges.txt",
    "*.model",
]
_WORTH_A_BAR = 3_000  # phrases
_MAX_TOKENS = 48
_TOKENS_A_BATCH = 1024


class Runtime(Protocol):
    dimensions: int

    def token_ids(self, phrases: list[str]) -> list[list[int]]: ...

    def mean_states(self, batch: list[list[int]]) -> Matrix:
        """Return the mean of the last layer for each phrase. All have the same number of tokens."""


class Encoder:
    """The mean of a transformer's last layer. The model loads when first needed.

    A `rough` encoder that runs on torch computes in bfloat16 where the processor can, which halves
    the time and moves a vector by a cosine distance of about 0.0003.
    """

    def __init__(self, name: str, device: str = "cpu", *, rough: bool = False) -> None:
        self.name, self.device, self.rough = name, device, rough

    @cached_property
    def folder(self) -> Path:
        return Path(self.name) if Path(self.name).is_dir() else _download(self.name)

    @cached_property
    def revision(self) -> str:
        """The hub's commit, or a hash of a local folder."""
        return digest(self.folder) if Path(self.name).is_dir() else self.folder.name[:16]

    @cached_property
    def _runtime(self) -> Runtime:
        try:
            return self._start()
        except DstdictError:
            raise
        except Exception as error:  # The tokenizers library raises no narrower class.
            remedy = "Name a text encoder with safetensors weights, or a file, in --vectors."
            if not Path(self.name).is_dir():
                remedy += f" If its download is damaged, delete {self.folder.parent.parent}."
            raise InputError(f"cannot be loaded ({error})", remedy, self.name) from error

    def _start(self) -> Runtime:
        from dstdict.vectors.runtimes.on_onnx import OnnxRuntime, is_plain_bert

        if is_on_cpu(self.device) and is_plain_bert(self.folder):
            return OnnxRuntime(self.folder, self.revision, _MAX_TOKENS)
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        from dstdict.vectors.runtimes.on_torch import TorchRuntime

        return TorchRuntime(self.folder, self.device, _MAX_TOKENS, self.rough)

    def encode(self, phrases: Sequence[str], description: str = "Encoding phrases") -> Matrix:
        runtime = self._runtime
        encoded = runtime.token_ids(list(phrases))
        vectors = np.zeros((len(phrases), runtime.dimensions), np.float32)
        batches = _batches_of_equal_length(encoded)
        for rows in track(batches, description) if len(phrases) > _WORTH_A_BAR else batches:
            vectors[rows] = runtime.mean_states([encoded[row] for row in rows])
        return vectors


def _batches_of_equal_length(encoded: list[list[int]]) -> list[list[int]]:
    """Such batches need no padding, which would be half the work on short texts."""
    by_length = defaultdict(list)
    for row, ids in enumerate(encoded):
        if ids:
            by_length[len(ids)].append(row)
    return [
        rows[start : start + _TOKENS_A_BATCH // length]
        for length, rows in sorted(by_length.items())
        for start in range(0, len(rows), _TOKENS_A_BATCH // length)
    ]


def _download(name: str) -> Path:
    """The model's folder. The network is used only if the model is not complete on disk."""
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        stored = [
            try_to_load_from_cache(name, file)
            for file in ("config.json", "model.safetensors", "tokenizer.json")
        ]
        if all(isinstance(path, str) for path in stored):
            return Path(str(stored[0])).parent
        log.info("Downloading %s from Hugging Face.", name)
        return Path(snapshot_download(name, allow_patterns=_MODEL_FILES))
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise MissingResourceError(
            f"the encoder '{name}' could not be downloaded ({type(error).__name__})",
            "Check the name and the network, or give a vector file or a folder in --vectors.",
        ) from error
