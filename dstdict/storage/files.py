"""Reading and writing files: compression, size limits and atomic replacement."""

import bz2
import errno
import gzip
import hashlib
import io
import lzma
import os
import shutil
import unicodedata
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from dstdict.errors import InputError
from dstdict.storage.decoding import decode

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 128 * 2**20  # Text is read whole, so a huge file or a zip bomb is refused.
_STREAM_BYTES = 2**16
_LONGEST_DUMP_LINE = 16 * 2**20  # A file with no line ends would otherwise be read whole.
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
COMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": lambda file, mode: gzip.GzipFile("", mode, 6, file, mtime=0),
    ".xz": lzma.open,
    ".bz2": bz2.open,
}
UNPACKING_ERRORS = (EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, gzip.BadGzipFile)


def content_suffix(path: Path) -> str:
    """Return the extension that names the content: `.txt` for `glove.txt.xz`."""
    packed = path.suffix.lower() in (*COMPRESSORS, ".zip")
    return (path.with_suffix("") if packed else path).suffix.lower()


def cannot_read(path: Path, error: OSError) -> InputError:
    problem = f"cannot be read ({error.strerror or error})"
    return InputError(problem, "Check the path and its permissions.", path)


def cannot_write(path: Path, error: OSError) -> InputError:
    problem = f"cannot be written ({error.strerror or error})"
    return InputError(problem, "Check the folder's space and permissions.", path)


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, unpacking it if its extension says so."""
    try:
        with ExitStack() as stack:
            file: IO[bytes] = stack.enter_context(path.open("rb"))
            if (suffix := path.suffix.lower()) in COMPRESSORS:
                file = stack.enter_context(COMPRESSORS[suffix](file, "rb"))
            elif suffix == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(file))
                file = stack.enter_context(archive.open(_only_member(archive, path)))
            yield file
    except UNPACKING_ERRORS as error:
        remedy = "It may be cut short: download or pack it again."
        raise InputError(f"cannot be unpacked ({error})", remedy, path) from error
    except OSError as error:
        raise cannot_read(path, error) from error


def _only_member(archive: zipfile.ZipFile, path: Path) -> str:
    names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
    if len(names) != 1:
        raise InputError(f"holds {len(names)} files", "Unpack it, and name one of them.", path)
    return names[0]


def read_bytes(path: Path) -> bytes:
    data = bytearray()
    with reading(path) as file:
        while piece := file.read(_STREAM_BYTES):
            data += piece
            if len(data) > MAX_TEXT_BYTES:
                problem = f"is over the limit of {MAX_TEXT_BYTES >> 20} MB"
                raise InputError(problem, "Split it.", path)
    return bytes(data)


def read_text(path: Path) -> str:
    """Return a text file's content, with `\
` for every kind of line end."""
    return with_newlines(decode(read_bytes(path), path))


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank, each with its number."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield number, line


def streamed_lines(file: IO[bytes], name: StrPath) -> Iterator[str]:
    """Yield each line as soon as it arrives. Only whole lines are decoded, so no letter is cut."""
    pending = b""
    while chunk := file.read1(_STREAM_BYTES):  # type: ignore[attr-defined]
        pending += chunk
        if len(pending) > MAX_TEXT_BYTES:
            raise InputError(
                f"a line is over the limit of {MAX_TEXT_BYTES >> 20} MB", "Split it.", name
            )
        # In UTF-16 a line end is not one byte.
        if not pending.startswith(UTF_16_MARKS) and (end := pending.rfind(b"\n") + 1):
            yield from _lines_of(decode(pending[:end], name))
            pending = pending[end:]
    yield from _lines_of(decode(pending, name)) if pending else ()


def dump_lines(paths: Iterable[Path]) -> Iterator[tuple[Path, int, str]]:
    """Yield the file, number and text of each filled line, in published UTF-8 dumps of any size."""
    for path in files_in(paths):
        with reading(path) as file:
            text = io.TextIOWrapper(file, "utf-8-sig", errors="replace")
            for number, line in enumerate(iter(partial(text.readline, _LONGEST_DUMP_LINE), ""), 1):
                if len(line) == _LONGEST_DUMP_LINE:
                    problem = f"is over the limit of {_LONGEST_DUMP_LINE >> 20} MB"
                    raise InputError(problem, "Check that it is the right file.", path, number)
                if not line.isspace():
                    yield path, number, line.rstrip("\n")


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield each path that is a file, and every file below each path that is a folder."""
    for path in paths:
        yield from sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]


def _lines_of(text: str) -> list[str]:
    return with_newlines(text).removesuffix("\n").split("\n")


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """Remove what a reader cannot see: outer spaces, no-break spaces and decomposed accents."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def check_folder(path: Path) -> None:
    """Refuse a folder that cannot be written, before any work is spent."""
    nearest = next(folder for folder in (path, *path.absolute().parents) if os.path.exists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError("is not a folder that can be written", "Name another.", nearest)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`, and rename it to `path` if all goes well."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:100]}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise InputError("is not a plain file", "Name a file to write.", path)
        target.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        move_over(temporary, target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def move_over(new: Path, target: Path) -> None:
    """Put `new` in the place of `target`, which keeps its owner and mode, and any link to it."""
    target = Path(os.path.realpath(target))
    try:
        if target.exists():
            old, made = target.stat(), new.stat()
            if (old.st_uid, old.st_gid) != (made.st_uid, made.st_gid):
                shutil.chown(new, old.st_uid, old.st_gid)
            new.chmod(old.st_mode)
        new.replace(target)
    except OSError as error:
        if error.errno not in (errno.EPERM, errno.EXDEV):
            raise
        # We may not give the file away, or a link leads to another disk. So it is written in place.
        shutil.copyfile(new, target)
        new.unlink()


@contextmanager
def writing(path: Path, *, as_it_is: bool = False) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, packing it if its extension says so.

    `as_it_is` is for content that already has the form that the extension names.
    """
    with replacing(path) as temporary, temporary.open("wb") as file:
        suffix = "" if as_it_is else path.suffix.lower()
        if suffix in COMPRESSORS:
            with COMPRESSORS[suffix](file, "wb") as packed:
                yield packed
        elif suffix == ".zip":
            with (
                zipfile.ZipFile(file, "w") as archive,
                archive.open(zip_entry(path.stem), "w", force_zip64=True) as packed,
            ):
                yield packed
        else:
            yield file
        file.flush()
        os.fsync(file.fileno())


def zip_entry(name: str) -> zipfile.ZipInfo:
    """Make a zip entry with a fixed date, so that the same content gives the same archive."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr, entry.compress_type = 0o644 << 16, zipfile.ZIP_DEFLATED
    return entry


def write_text(path: Path, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode())


def revision_of(path: Path) -> str:
    """Return text that changes whenever the file does, without reading it."""
    try:
        found = path.stat()
    except OSError:
        return "missing"  # Reading it will say why.
    return f"{found.st_ino}-{found.st_size}-{found.st_mtime_ns}"


def digest(*paths: Path) -> str:
    """Return a short hash of the content of files and folders. Their names do not count."""
    return _shortened(map(_sha256_of, files_in(paths)))


def digest_of_bytes(content: bytes) -> str:
    """Return what `digest` gives for a file with this content."""
    return _shortened([hashlib.sha256(content).digest()])


def _sha256_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError as error:
        raise cannot_read(path, error) from error


def _shortened(hashes: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]
