"""The dictionary under review. The file is the only state, so nothing is lost with the process."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from dstdict.model.decisions import Draft
from dstdict.model.dictionary import Dictionary, dictionary_text
from dstdict.storage.cache import fingerprint
from dstdict.storage.files import revision_of, write_text
from dstdict.storage.json_layout import LayoutMemo
from dstdict.storage.locking import locked

T = TypeVar("T")


class Version(NamedTuple):
    """`revision` changes whenever the file does."""

    revision: str
    dictionary: Dictionary


class Saved(NamedTuple, Generic[T]):
    previous: str
    revision: str
    draft: Draft
    outcome: T


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.id = fingerprint(os.path.realpath(path))  # It is the same in every run.
        self._turn, self._memo = threading.RLock(), LayoutMemo()
        self._known: Version | None = None

    def current(self) -> Version:
        """Raises while the file cannot be read, as in the middle of an edit by hand."""
        with self._turn:
            revision = revision_of(self.path)
            if self._known is None or revision != self._known.revision:
                self._known = Version(revision, Dictionary.load(self.path))
            return self._known

    def text(self) -> tuple[Version, str]:
        """The current version, and its dictionary as JSON."""
        with self._turn:
            version = self.current()
            return version, dictionary_text(version.dictionary, self._memo)

    def change(self, decide: Callable[[Draft], T]) -> Saved[T]:
        """Returns once the decisions are on disk."""
        with self._turn, locked(self.path):
            before = after = self.current()
            outcome = decide(draft := Draft(before.dictionary))
            if draft.edits:
                write_text(self.path, dictionary_text(draft.dictionary, self._memo))
                self._known = after = Version(revision_of(self.path), draft.dictionary)
            return Saved(before.revision, after.revision, draft, outcome)
