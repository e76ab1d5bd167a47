"""A Hugging Face text encoder, run on words and short phrases."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from dstdict.errors import DstdictError, InputError
from dstdict.progress import track
from dstdict.storage.cache import fingerprint
from dstdict.storage.files import digest
from dstdict.vectors.devices import is_on_cpu
from dstdict.vectors.hub import model_folder
from dstdict.vectors.runtimes.pooling import Pooling, UnsupportedError, read_pooling
from dstdict.vectors.space import Matrix

_MAX_TOKENS = 48
_MAX_PROMPT_TOKENS = 200
_TOKENS_A_BATCH = 1024


class Runtime(Protocol):
    def token_ids(self, phrases: list[str]) -> list[list[int]]: ...

    def states(self, batch: list[list[int]]) -> Matrix:
        """Return the last layer for each token of each phrase. All have equally many tokens."""


class Encoder:
    """A transformer's last layer, pooled as the model's files say. It loads when first needed.

    A `rough` encoder that runs on torch computes in bfloat16 where the processor can, which halves
    the time and moves a vector by a cosine distance of about 0.0003.
    """

    def __init__(self, name: str, device: str = "cpu", *, rough: bool = False) -> None:
        self.name, self.device, self.rough = name, device, rough

    @cached_property
    def folder(self) -> Path:
        return Path(self.name) if Path(self.name).is_dir() else model_folder(self.name)

    @cached_property
    def revision(self) -> str:
        """A hash of a local folder, or the hub's commit."""
        if Path(self.name).is_dir():
            return digest(self.folder)
        # A download that lacks the files on pooling gives other vectors, at the same commit.
        commit = self.folder.name[:16]
        return commit if self._pooling == Pooling() else fingerprint(commit, "pooled")

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except DstdictError:
            raise
        except UnsupportedError as error:
            remedy = "Name another encoder in --vectors, or a file of this one's vectors."
            raise InputError(f"is not supported, because {error}", remedy, self.name) from error
        except Exception as error:  # The tokenizers library raises no narrower class.
            remedy = "Name a text encoder with safetensors weights, or a file, in --vectors."
            if not Path(self.name).is_dir():
                remedy += f" If its download is damaged, delete {self.folder.parent.parent}."
            raise InputError(f"cannot be loaded ({error})", remedy, self.name) from error

    @cached_property
    def _pooling(self) -> Pooling:
        with self._loading():
            return read_pooling(self.folder)

    @cached_property
    def _runtime(self) -> Runtime:
        with self._loading():
            return self._start()

    def _start(self) -> Runtime:
        from dstdict.vectors.runtimes.on_onnx import OnnxRuntime, is_plain_bert

        max_tokens = _MAX_TOKENS + min(len(self._pooling.prompt), _MAX_PROMPT_TOKENS)
        if is_on_cpu(self.device) and is_plain_bert(self.folder):
            return OnnxRuntime(self.folder, self.revision, max_tokens)
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        from dstdict.vectors.runtimes.on_torch import TorchRuntime

        return TorchRuntime(self.folder, self.device, max_tokens, self.rough)

    @cached_property
    def _prompt_tokens(self) -> int:
        """The tokens before a phrase's own: `[CLS] query :`, without the closing `[SEP]`."""
        if not self._pooling.prompt:
            return 0
        prompt, nothing = self._runtime.token_ids([self._pooling.text(""), ""])
        return len(prompt) - (prompt[-1:] == nothing[-1:])

    @cached_property
    def _dimensions(self) -> int:
        """Encoding a word tells the width, and shows that the model encodes text at all."""
        with self._loading():
            states = self._runtime.states(self._runtime.token_ids(["a"]))
            return self._pooling.vectors(states, 0).shape[1]

    def encode(self, phrases: Sequence[str], description: str = "Encoding phrases") -> Matrix:
        runtime, pooling = self._runtime, self._pooling
        vectors = np.zeros((len(phrases), self._dimensions), np.float32)
        encoded = runtime.token_ids([*map(pooling.text, phrases)]) if phrases else []
        batches = _batches_of_equal_length(encoded)
        for rows in track(batches, description, len(phrases), size=len):
            states = runtime.states([encoded[row] for row in rows])
            vectors[rows] = pooling.vectors(states, self._prompt_tokens)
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
