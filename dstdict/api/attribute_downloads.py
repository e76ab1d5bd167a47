"""Downloading the files that an attribute recipe names, for `attributes train --fetch`."""

import logging
from pathlib import Path

from dstdict.api.data import fetch
from dstdict.api.overrides import Flags, data_folder
from dstdict.storage import downloads
from dstdict.storage.documents import read_document
from dstdict.storage.files import StrPath
from dstdict.storage.paths import locate

log = logging.getLogger(__name__)


def fetch_missing(recipe: Path, data: StrPath | None, flags: Flags) -> None:
    """Fetch each download that has a file which the recipe names and no folder holds.

    A recipe cannot be validated until its files are there, so this looks only at its text, and
    leaves every fault for validation to report.
    """
    written = read_document(recipe).data
    settings = written if isinstance(written, dict) else {}
    settings = settings | {key: value for key, value in flags.items() if value is not None}
    values = (
        v for value in settings.values() for v in (value if isinstance(value, list) else [value])
    )
    named = {Path(value) for value in values if isinstance(value, str | Path)}
    folders = [folder for folder in (recipe.parent, data_folder(data)) if folder]
    for name, download in downloads.catalogue().items():
        if any(path in named and not locate(path, folders) for path in map(Path, download.files)):
            log.info("Fetching %s: %s.", name, download.what)
            fetch(name, data=data)
