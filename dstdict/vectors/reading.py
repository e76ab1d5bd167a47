"""Vector files in: GloVe, Paragram, word2vec, fastText, Numberbatch, safetensors and spaCy."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
from safetensors import SafetensorError, safe_open

from dstdict.errors import InputError, missing_extra, some_of
from dstdict.progress import track
from dstdict.storage.files import UTF_16_MARKS, content_suffix, reading
from dstdict.vectors.space import Matrix, VectorSpace
from dstdict.vectors.threads import map_ahead

log = logging.getLogger(__name__)

FITTED_MARK = "fitted_by_dstdict"  # Of the formats that we write, only safetensors has room for it.
_CHUNK_BYTES = 8 * 2**20
_MAX_DIMENSIONS = 20_000
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,9})\s*")
_CONCEPTNET_KEY = re.compile(r"/c/([a-z-]+)/(.+)")
_FASTTEXT_MAGIC = b"\xba\x16\x4f\x2f"
_GET_AGAIN = "Download or write the file again."

Block = tuple[list[str], Matrix]


def read_vectors(path: Path, language: str = "en") -> VectorSpace:
    """Of a word listed twice the first is kept; of Numberbatch's languages, `language`."""
    if path.is_dir():
        return _read_spacy(path)
    if content_suffix(path) == ".safetensors":
        return _read_safetensors(path)
    rows: dict[str, None] = {}
    numbers = bytearray()  # grows in place, where concatenating blocks would double the memory
    with reading(path) as file:
        blocks = track(_blocks(file, path), "Reading vectors", size=lambda block: len(block[0]))
        for words, block in blocks:
            kept = []
            for row, word in enumerate(words):
                if concept := _CONCEPTNET_KEY.fullmatch(word):
                    if concept[1] != language:
                        continue
                    word = concept[2]
                if word not in rows:
                    rows[word] = None
                    kept.append(row)
            numbers += (block if len(kept) == len(block) else block[kept]).data
    if not rows:
        raise InputError(f"holds no vectors for the language '{language}'", _GET_AGAIN, path)
    if garbled := [word for word in rows if "\ufffd" in word]:
        log.warning("%s: these words are not UTF-8: %s.", path.name, some_of(garbled))
    return VectorSpace(rows, np.frombuffer(numbers, np.float32).reshape(len(rows), -1))


def warn_if_fitted(name: str) -> None:
    """Warn of a file that we fitted. Only its header is read, and any fault is left for later."""
    if content_suffix(path := Path(name)) == ".safetensors":
        with suppress(OSError, SafetensorError), safe_open(path, "numpy") as file:
            if FITTED_MARK in {*file.keys()}:
                log.warning(
                    "%s has been fitted already, and fitting it again moves its words twice. "
                    "Name the vectors that it was made from.",
                    path.name,
                )


def _blocks(file: IO[bytes], path: Path) -> Iterator[Block]:
    start = file.read(_CHUNK_BYTES).removeprefix(b"\xef\xbb\xbf")
    if start.startswith(_FASTTEXT_MAGIC):
        raise InputError("is a fastText model", "Use the .vec file that comes with it.", path)
    if start.startswith(UTF_16_MARKS) or (b"\r" in start and b"\n" not in start):
        problem = "is saved as UTF-16" if start.startswith(UTF_16_MARKS) else "has CR line ends"
        raise InputError(problem, "Save it as UTF-8, with LF or CRLF line ends.", path)
    first_line, _, rest = start.partition(b"\n")
    if not (header := _HEADER.fullmatch(first_line)):
        yield from _text_blocks(start, file, path, 1, _count_numbers(start))
        return
    promised, dimensions, found = int(header[1]), int(header[2]), 0
    is_binary = content_suffix(path) == ".bin" or _has_control_bytes(rest[: 4 * dimensions + 200])
    for words, block in (_binary_blocks if is_binary else _text_blocks)(
        rest, file, path, 2, dimensions
    ):
        found += len(words)
        yield words, block
    if found != promised:
        problem = f"the first line promises {promised:,} vectors, but there are {found:,}"
        raise InputError(problem, _GET_AGAIN, path, found + 1)


def _has_control_bytes(data: bytes) -> bool:
    return re.search(rb"[\x00-\x08\x0e-\x1f]", data) is not None


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _count_numbers(text: bytes) -> int:
    """How many numbers end the first line."""
    fields = text.lstrip().partition(b"\n")[0].split(maxsplit=_MAX_DIMENSIONS + 1)[1:]
    return next((i for i, field in enumerate(fields[::-1]) if not _is_number(field)), len(fields))


def _check_dimensions(dimensions: int, path: Path) -> None:
    if not 0 < dimensions <= _MAX_DIMENSIONS:
        remedy = f"Each line should hold a word and then 1 to {_MAX_DIMENSIONS:,} numbers."
        raise InputError("is not a vector file", remedy, path, 1)


def _text_blocks(
    chunk: bytes, file: IO[bytes], path: Path, first_line: int, dimensions: int
) -> Iterator[Block]:
    _check_dimensions(dimensions, path)

    def numbered_texts(chunk: bytes, line: int) -> Iterator[tuple[bytes, int]]:
        while chunk:
            text = chunk + file.readline(_CHUNK_BYTES)
            yield text, line
            line += int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
            chunk = file.read(_CHUNK_BYTES)

    def parse(numbered: tuple[bytes, int]) -> Block:
        text, line = numbered
        return _parse_regular(text, dimensions) or _parse_by_line(text, dimensions, path, line)

    return map_ahead(parse, numbered_texts(chunk, first_line))


def _parse_regular(text: bytes, dimensions: int) -> Block | None:
    """In bulk, if every line is a word and its numbers with one space between each."""
    import polars as pl

    schema: dict[str, type[pl.DataType]] = {"word": pl.String}
    schema |= {str(column): pl.Float32 for column in range(dimensions)}
    if text[: text.find(b"\n")].rstrip(b"\r").endswith(b" "):  # as word2vec and fastText write
        text = text.replace(b" \n", b"\n")
    try:
        frame = pl.read_csv(text, has_header=False, separator=" ", quote_char=None, schema=schema)
    except pl.exceptions.PolarsError:
        return None
    words, block = frame["word"], frame.drop("word").to_numpy(order="c")
    is_regular = not words.null_count() and np.isfinite(block).all() and b"\t" not in text
    return (words.to_list(), block) if is_regular else None


def _parse_by_line(text: bytes, dimensions: int, path: Path, first_line: int) -> Block:
    """Lines are evened out, and then parsed in bulk. A fault is found by halving."""
    lines = {
        number: _split_line(line, dimensions, path, number)
        for number, line in enumerate(text.split(b"\n"), first_line)
        if line.strip()
    }
    words = [word.decode(errors="replace") for word, _ in lines.values()]
    evened = {number: b"_ " + numbers for number, (_, numbers) in lines.items()}
    if not lines:
        return [], np.empty((0, dimensions), np.float32)
    if block := _parse_regular(b"\n".join(evened.values()), dimensions):
        return words, block[1]
    numbers = [*evened]
    while len(numbers) > 1:
        first, second = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        is_sound = _parse_regular(b"\n".join(map(evened.__getitem__, first)), dimensions)
        numbers = second if is_sound else first
    raise InputError("a field is not a finite number", "Mend or remove the line.", path, numbers[0])


def _split_line(line: bytes, dimensions: int, path: Path, number: int) -> tuple[bytes, bytes]:
    """GloVe has tokens with spaces in them, such as `. . .`; a further number is a fault."""
    fields = line.split()
    if len(fields) <= dimensions or (
        len(fields) > dimensions + 1 and _is_number(fields[-dimensions - 1])
    ):
        problem = f"expected a word and {dimensions} numbers, found {len(fields) - 1}"
        raise InputError(
            problem, f"Mend the line. If the file is cut short: {_GET_AGAIN.lower()}", path, number
        )
    return b" ".join(fields[:-dimensions]), b" ".join(fields[-dimensions:])


def _binary_blocks(
    chunk: bytes, file: IO[bytes], path: Path, first_line: int, dimensions: int
) -> Iterator[Block]:
    _check_dimensions(dimensions, path)
    record = re.compile(rb"\n?([^ ]{1,1000}) (.{%d})" % (4 * dimensions), re.DOTALL)
    done = 0
    while chunk.strip():
        words, numbers, end = [], [], 0
        while match := record.match(chunk, end):
            words.append(match[1].decode(errors="replace"))
            numbers.append(match[2])
            end = match.end()
        if not words:
            raise InputError("is cut short or damaged", _GET_AGAIN, path, f"vector {done + 1}")
        block = np.frombuffer(b"".join(numbers), "<f4").reshape(len(words), dimensions)
        for row in np.flatnonzero(~np.isfinite(block).all(axis=1))[:1]:
            raise InputError("a number is not finite", _GET_AGAIN, path, f"vector {done + row + 1}")
        yield words, block
        done += len(words)
        chunk = chunk[end:] + file.read(_CHUNK_BYTES)


def _read_safetensors(path: Path) -> VectorSpace:
    try:
        with safe_open(path, "numpy") as file:
            space = VectorSpace(json.loads(file.metadata()["words"]), file.get_tensor("vectors"))
            space.is_fitted = FITTED_MARK in {*file.keys()}
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        remedy = "Name an unpacked file that `dstdict vectors` wrote."
        raise InputError(f"holds no word vectors ({error})", remedy, path) from error
    for row in np.flatnonzero(~np.isfinite(space.matrix).all(axis=1))[:1]:
        raise InputError("a number is not finite", _GET_AGAIN, path, f"vector {row + 1}")
    return space


def _read_spacy(folder: Path) -> VectorSpace:
    vocabulary = next((p.parent for p in sorted(folder.glob("**/vocab/key2row"))), None)
    if vocabulary is None:
        remedy = "Name a vector file, a spaCy pipeline's folder or an encoder's folder."
        raise InputError("is a folder without vectors", remedy, folder)
    try:
        from spacy.vocab import Vocab
    except ImportError as error:
        raise missing_extra("Reading a spaCy pipeline", "spacy") from error
    try:
        vocab = Vocab().from_disk(vocabulary, exclude=["lookups"])
        rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    except (OSError, KeyError, ValueError, EOFError) as error:
        raise InputError(f"cannot be read by spaCy ({error})", _GET_AGAIN, folder) from error
    if not rows:
        raise InputError("this pipeline has no word vectors", "Use an md or lg one.", folder)
    words = sorted(rows, key=rows.__getitem__)
    return VectorSpace(words, vocab.vectors.data[[rows[word] for word in words]])
