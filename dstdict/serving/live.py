"""A dictionary that follows its file, and keeps the last good version if the new one is broken."""

import logging
import threading
import time
from typing import NamedTuple

from dstdict.errors import DstdictError
from dstdict.matching.matcher import Matcher
from dstdict.model.dictionary import Dictionary
from dstdict.resolving.resolver import Resolver
from dstdict.serving.settings import ServeSettings
from dstdict.storage.files import revision_of

log = logging.getLogger(__name__)

# Requests wait this many seconds for a changed file, and then go on with the version before it.
# Most dictionaries load in far less, so the request after an edit sees the edit.
_PATIENCE = 1.0


class Loaded(NamedTuple):
    revision: str
    dictionary: Dictionary
    matcher: Matcher
    resolver: Resolver


class LiveDictionary:
    def __init__(self, settings: ServeSettings) -> None:
        """Load the file. Here, unlike later, a broken file is an error."""
        self._settings, self._turn = settings, threading.Lock()
        self._seen = revision_of(settings.dictionary)
        self._loaded = self._load(self._seen)
        self._loading: threading.Thread | None = None
        self._waiting_until = 0.0

    def current(self) -> Loaded:
        with self._turn:
            revision = revision_of(self._settings.dictionary)
            if revision != self._seen and not (self._loading and self._loading.is_alive()):
                self._seen, self._waiting_until = revision, time.monotonic() + _PATIENCE
                self._loading = threading.Thread(target=self._reload, args=[revision], daemon=True)
                self._loading.start()
        if self._loading:
            self._loading.join(max(0, self._waiting_until - time.monotonic()))
        return self._loaded

    def is_stale(self) -> bool:
        """True if the file is broken, or is still loading."""
        return self.current().revision != self._seen

    def _reload(self, revision: str) -> None:
        try:
            self._loaded = self._load(revision)
        except DstdictError as error:
            log.warning("The last good dictionary is still served. %s", error)

    def _load(self, revision: str) -> Loaded:
        dictionary = Dictionary.load(self._settings.dictionary)
        resolver = Resolver(dictionary, min_confidence=self._settings.min_confidence)
        resolver.prepare()
        return Loaded(
            revision, dictionary, Matcher(dictionary, fuzzy=self._settings.fuzzy), resolver
        )
