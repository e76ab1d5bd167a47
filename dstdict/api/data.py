"""Filling the data folder."""

from pathlib import Path

from dstdict.api.overrides import data_folder
from dstdict.errors import InputError
from dstdict.storage import downloads
from dstdict.storage.files import StrPath


def fetch(name: str, *, data: StrPath | None = None, mirror: str | None = None) -> list[Path]:
    """Download a public corpus, constraint set or vector file into the data folder."""
    download = downloads.download_named(name)
    if (folder := data_folder(data)) is None:
        raise InputError("no data folder is named", "Pass --data DIR, or set DSTDICT_DATA.")
    return downloads.fetch(download, folder, mirror)
