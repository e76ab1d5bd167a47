"""Dictionaries to and from other formats. Nothing here loads vectors."""

from pathlib import Path

from dstdict.dictionary import Dictionary
from dstdict.errors import InputError
from dstdict.files import StrPath
from dstdict.platforms import writer_for


def export(dictionary: Dictionary | StrPath, to: str, output: StrPath) -> None:
    """Write a dictionary's accepted entries in the format `to`."""
    write = writer_for(to)
    if not isinstance(dictionary, Dictionary):
        if Path(output).resolve() == Path(dictionary).resolve():
            raise InputError("is the dictionary itself", "Export to another path.", output)
        dictionary = Dictionary.load(dictionary)
    write(dictionary, Path(output))
