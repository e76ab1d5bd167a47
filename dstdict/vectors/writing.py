"""Vector files out. The extension picks the format."""

import json
from io import BytesIO
from pathlib import Path
from typing import IO

import numpy as np
from safetensors.numpy import save

from dstdict.errors import InputError
from dstdict.progress import track
from dstdict.storage.files import content_suffix, writing
from dstdict.vectors.reading import FITTED_MARK
from dstdict.vectors.space import VectorSpace
from dstdict.vectors.threads import map_ahead

_ROWS_AT_ONCE = 2_000  # Transposing a power of two would thrash the processor's cache.


def check_writable(path: Path) -> None:
    """Refuse an unknown extension, before any work is spent."""
    suffix = content_suffix(path)
    is_packed = suffix != path.suffix.lower()
    if suffix not in _WRITERS or path.suffix == ".zip" or (is_packed and suffix == ".safetensors"):
        remedy = "End it in .txt (GloVe), .vec (word2vec text), .bin (word2vec) or .safetensors."
        raise InputError("the extension names no vector format", remedy, path)


def write_vectors(space: VectorSpace, path: Path) -> None:
    check_writable(path)
    with writing(path) as file:
        _WRITERS[content_suffix(path)](space, file)


def _as_token(word: str) -> str:
    return b"_".join(word.encode().split()).decode() or "_"


def _write_header(space: VectorSpace, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % space.matrix.shape)


def _write_glove(space: VectorSpace, file: IO[bytes]) -> None:
    import polars as pl

    def lines_of(block: range) -> BytesIO:
        rows = slice(block.start, block.stop)
        frame = pl.from_numpy(np.asfortranarray(space.matrix[rows]), orient="row")
        frame.insert_column(0, pl.Series("word", [_as_token(word) for word in space.words[rows]]))
        # Given the file itself, polars would write to its descriptor, past any compression.
        frame.write_csv(text := BytesIO(), include_header=False, separator=" ", quote_style="never")
        return text

    rows = range(len(space))
    blocks = [rows[start : start + _ROWS_AT_ONCE] for start in rows[::_ROWS_AT_ONCE]]
    for text in map_ahead(lines_of, track(blocks, "Writing vectors", len(rows), size=len)):
        file.write(text.getbuffer())


def _write_word2vec_text(space: VectorSpace, file: IO[bytes]) -> None:
    _write_header(space, file)
    _write_glove(space, file)


def _write_word2vec_binary(space: VectorSpace, file: IO[bytes]) -> None:
    _write_header(space, file)
    for word, vector in zip(space.words, space.matrix, strict=True):
        file.write(b"%s %s\n" % (_as_token(word).encode(), vector.astype("<f4").tobytes()))


def _write_safetensors(space: VectorSpace, file: IO[bytes]) -> None:
    matrix = space.matrix if space.matrix.flags.c_contiguous else space.matrix.copy()
    # The mark is a tensor, because two keys of metadata would be written in a random order.
    mark = {FITTED_MARK: np.ones(1, bool)} if space.is_fitted else {}
    file.write(save({"vectors": matrix} | mark, {"words": json.dumps(space.words)}))


_WRITERS = {
    ".txt": _write_glove,
    ".vec": _write_word2vec_text,
    ".bin": _write_word2vec_binary,
    ".safetensors": _write_safetensors,
}
