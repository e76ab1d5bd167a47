"""A bundle is named arrays and their JSON description, in one safetensors file with no pickle."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors import numpy as safetensors

from dstdict.errors import InputError
from dstdict.storage.cache import cached
from dstdict.storage.documents import Document
from dstdict.storage.files import reading
from dstdict.storage.overwriting import Kind, opening_with
from dstdict.storage.parsing import parse_json
from dstdict.storage.schema import Schema

Arrays = dict[str, NDArray[Any]]
D = TypeVar("D", bound=Schema)
BUNDLE = Kind("model that dstdict trained", opening_with(rb'"__metadata__":\{"dstdict"'))


def pack(description: Schema, arrays: Mapping[str, NDArray[Any]]) -> bytes:
    return safetensors.save(_contiguous(arrays), {"dstdict": description.model_dump_json()})


def unpack(content: bytes, schema: type[D], path: Path) -> tuple[D, Arrays]:
    arrays = safetensors.load(content)
    # The library reads a header's metadata only from a file on disk.
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    data = parse_json(header["__metadata__"]["dstdict"], path)
    return Document(data, path).validate(schema), arrays


@contextmanager
def opening(path: Path, schema: type[D], what: str, remedy: str) -> Iterator[tuple[D, Arrays]]:
    """Open a bundle. In the `with` block, a missing or misshapen array becomes an InputError."""
    if not path.exists():
        raise InputError(f"holds no {what}", remedy, path.parent)
    try:
        with reading(path) as file:
            bundle = unpack(file.read(), schema, path)
        yield bundle
    except (SafetensorError, LookupError, RuntimeError, ValueError) as error:
        raise InputError(f"is not a whole {what} ({error})", remedy, path) from error


def cached_arrays(name: str, key: object, make: Callable[[], Arrays]) -> Arrays:
    return cached(name, key, make, lambda a: safetensors.save(_contiguous(a)), safetensors.load)


def cached_array(name: str, key: object, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    return cached_arrays(name, key, lambda: {name: make()})[name]


def _contiguous(arrays: Mapping[str, NDArray[Any]]) -> Arrays:
    """Put arrays in row order, because the library writes their memory whatever the strides."""
    return {name: np.require(array, requirements="C") for name, array in arrays.items()}


def words_as_array(words: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(words).encode(), np.uint8)


def words_from(array: NDArray[np.uint8]) -> list[str]:
    return json.loads(array.tobytes())


def prefixed(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> Arrays:
    """Return the arrays that `prefixed` put under `prefix`, with their first names."""
    start = f"{prefix}/"
    return {n.removeprefix(start): array for n, array in arrays.items() if n.startswith(start)}
