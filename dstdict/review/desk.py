"""The page's questions and their answers, with nothing of HTTP."""

import base64
import json
import shlex
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dstdict.building.settings import BuildSettings
from dstdict.checking.linter import list_findings
from dstdict.matching.matcher import Matcher
from dstdict.model.acceptance import IN_WORDS
from dstdict.model.decisions import places_in
from dstdict.model.dictionary import SLOT_LISTS, Dictionary, Entry
from dstdict.platforms import PLATFORMS, format_named
from dstdict.platforms.exporting import write_new
from dstdict.platforms.lists import entities_of
from dstdict.platforms.plain import WRITERS
from dstdict.resolving.resolver import Resolver
from dstdict.review.deciding import decide
from dstdict.review.explaining import FORMAT_NAMES, REASONS, SOURCE_NAMES, still_recognised
from dstdict.review.picture import Painter
from dstdict.review.requests import Decision, Download, Subject, Undo
from dstdict.review.store import Saved, Store
from dstdict.serving.requests import Question, Sentence


class Desk:
    def __init__(self, store: Store, settings: Callable[[], BuildSettings]) -> None:
        """`settings` is called only for a picture, since it may need a vector file."""
        self.store, self._settings = store, settings
        self._checked: dict[str, tuple[object, list[dict[str, Any]]]] = {}
        self._matcher: tuple[str, Matcher] | None = None
        self._resolver: tuple[str, Resolver] | None = None
        self._painter: Painter | None = None
        self._painting = threading.Lock()

    def everything(self) -> str:
        """JSON, already laid out."""
        (revision, dictionary), text = self.store.text()
        about = {
            "revision": revision,
            "id": self.store.id,
            "file": self.store.path.name,
            "argument": shlex.quote(str(self.store.path)),
            "formats": [*FORMAT_NAMES],
            "formatNames": FORMAT_NAMES,
            "sourceNames": SOURCE_NAMES,
            "listNames": SLOT_LISTS,
            "reasons": REASONS,
            "probabilities": IN_WORDS,
            "remarks": [*still_recognised(dictionary, places_in(dictionary))],
        }
        return f'{json.dumps(about)[:-1]}, "dictionary": {text}}}'

    def revision(self) -> dict[str, str]:
        return {"revision": self.store.current().revision}

    def decide(self, decision: Decision) -> dict[str, Any]:
        saved = self.store.change(lambda draft: decide(draft, decision))
        return _changes(saved) | asdict(saved.outcome)

    def undo(self, undo: Undo) -> dict[str, Any]:
        return _changes(self.store.change(lambda draft: draft.undo(undo.edits)))

    def findings(self) -> list[dict[str, Any]]:
        """A slot is checked again only when it has changed."""
        dictionary, found = self.store.current().dictionary, []
        for slot, values in dictionary.slots.items():
            checked = self._checked.get(slot)
            if checked is None or checked[0] is not values:
                entities = entities_of(dictionary.model_copy(update={"slots": {slot: values}}))
                findings = [asdict(finding) for finding in list_findings(entities, False)]
                self._checked[slot] = checked = values, findings
            found += checked[1]
        return found

    def tag(self, sentence: Sentence) -> list[dict[str, Any]]:
        revision, dictionary = self.store.current()
        if (known := self._matcher) is None or known[0] != revision:
            self._matcher = known = revision, Matcher(dictionary)
        return [match._asdict() for match in known[1].find(sentence.text)]

    def resolve(self, question: Question) -> dict[str, Any]:
        revision, dictionary = self.store.current()
        if (known := self._resolver) is None or known[0] != revision:
            self._resolver = known = revision, Resolver(dictionary)
        return asdict(known[1].resolve(question.slot, question.text, question.options))

    def picture(self, subject: Subject) -> list[dict[str, Any]]:
        dictionary = self.store.current().dictionary
        with self._painting:
            language = dictionary.ontology.base_language
            self._painter = self._painter or Painter(self._settings(), language)
            return self._painter.points(dictionary, subject.slot, subject.value)

    def download(self, wanted: Download) -> dict[str, Any]:
        dictionary, name = self.store.current().dictionary, format_named(wanted.format)
        with TemporaryDirectory() as folder:
            path, notes = _exported(dictionary, name, Path(folder, self.store.path.stem))
            content = base64.b64encode(path.read_bytes()).decode()
        return {"name": path.name, "content": content, "notes": notes}


def _changes(saved: Saved[Any]) -> dict[str, Any]:
    edits, dictionary = saved.draft.edits, saved.draft.dictionary
    places = dict.fromkeys(edit.place for edit in edits)
    return {
        "previous": saved.previous,
        "revision": saved.revision,
        "edits": [[place, _data(old), _data(new)] for place, old, new in edits],
        "lists": [[*place, [*map(_data, place.entries_in(dictionary))]] for place in places],
        "remarks": [*still_recognised(dictionary, places)],
    }


def _exported(dictionary: Dictionary, name: str, stem: Path) -> tuple[Path, list[str]]:
    """The file, and how to load it with what was left out."""
    if name in WRITERS:
        path = Path(f"{stem}.csv" if name == "csv" else f"{stem}-{name}.json")
        WRITERS[name].write(dictionary, path)
        return path, []
    path = Path(f"{stem}-{name}{PLATFORMS[name].suffix}")
    done = write_new(dictionary, PLATFORMS[name], path.suffix, path)
    return path, [done.advice, *map(str, done.warnings)]


def _data(entry: Entry | None) -> dict[str, Any] | None:
    return entry.model_dump(exclude_none=True) if entry else None
