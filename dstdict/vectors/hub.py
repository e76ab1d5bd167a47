"""Fetching an encoder from Hugging Face: its settings and safetensors weights, and no code."""

import logging
from contextlib import suppress
from pathlib import Path

from dstdict.errors import MissingResourceError
from dstdict.vectors.naming import ENGLISH_ENCODER, MULTILINGUAL_ENCODER

log = logging.getLogger(__name__)

_MODEL_FILES = [
    "*config*.json",
    "model*.safetensors*",
    "*Dense*/model.safetensors",
    "*token*.json",
    "vocab.*",
    "merges.txt",
    "*.model",
]
_MODULES = "modules.json"


def model_folder(name: str) -> Path:
    """Return the model's folder. The network is used only if the model is not complete on disk."""
    try:
        return _on_disk(name) or _download(name)
    except Exception as error:  # the hub's client lets its HTTP library's own errors through
        raise MissingResourceError(
            f"the encoder '{name}' could not be downloaded ({type(error).__name__})",
            "Check the name and the network, or give a vector file or a folder in --vectors.",
        ) from error


def _on_disk(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    def has(*files: str) -> bool:
        return any(isinstance(try_to_load_from_cache(name, file), str) for file in files)

    # The defaults take the plain mean, so a download without their list of modules will do.
    is_described = name in (ENGLISH_ENCODER, MULTILINGUAL_ENCODER) or (
        try_to_load_from_cache(name, _MODULES) is not None  # It is here, or known not to exist.
    )
    if is_described and all(map(has, ("config.json", "model.safetensors", "tokenizer.json"))):
        return Path(str(try_to_load_from_cache(name, "config.json"))).parent
    return None


def _download(name: str) -> Path:
    """The list of modules comes last, so that where it is, the files that it names are too."""
    from huggingface_hub import hf_hub_download, snapshot_download
    from huggingface_hub.errors import LocalEntryNotFoundError, RemoteEntryNotFoundError

    log.info("Downloading %s from Hugging Face.", name)
    folder = Path(snapshot_download(name, allow_patterns=_MODEL_FILES))
    try:
        with suppress(RemoteEntryNotFoundError):  # The hub's client notes that there is none.
            hf_hub_download(name, _MODULES, revision=folder.name)
    except LocalEntryNotFoundError:
        log.warning(
            "%s of %s could not be fetched, so any pooling it names is not used.", _MODULES, name
        )
    return folder
