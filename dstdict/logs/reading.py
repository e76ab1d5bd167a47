"""Reading a log in any of its forms. Its extension says which, or else its first line does."""

import json
import logging
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dstdict.errors import InputError, counted, suggest
from dstdict.logs.records import Records
from dstdict.logs.tables import table_utterances
from dstdict.logs.utterances import Utterance
from dstdict.platforms.rasa.examples import ANNOTATION
from dstdict.progress import track
from dstdict.storage.documents import read_document
from dstdict.storage.files import content_suffix, files_in, read_text, reading, streamed_lines, tidy
from dstdict.storage.parsing import parse_json

log = logging.getLogger(__name__)

MOST_UTTERANCES = 3_000_000
LONGEST_UTTERANCE = 1_000  # characters; the rest of a longer one is a pasted document

_TABLES = (".csv", ".tsv", ".xlsx")
_RECORDS = (".json", ".jsonl", ".ndjson")
_YAML = (".yml", ".yaml")
_LINES = (".txt", ".log")


def read_log(path: Path, column: str | None = None) -> Counter[Utterance]:
    """Count the utterances of a file, or of the logs in a folder."""
    known = (*_TABLES, *_RECORDS, *_YAML, *_LINES)
    files = [file for file in files_in([path]) if file == path or content_suffix(file) in known]
    found = chain.from_iterable(_utterances(file, column) for file in files)
    said = (
        Utterance(text, asked)
        for raw, asked in track(found, "Reading the log")
        if (text := tidy(raw[:LONGEST_UTTERANCE]))
    )
    counts = Counter(islice(said, MOST_UTTERANCES + 1))
    if counts.total() > MOST_UTTERANCES:
        raise InputError(f"is over the limit of {MOST_UTTERANCES:,} utterances", "Split it.", path)
    if not counts:
        remedy = "A log has one on each line, or is a table, JSON, or Rasa's events or NLU data."
        raise InputError("has no utterances", remedy, path)
    return counts


def _utterances(path: Path, column: str | None) -> Iterator[Utterance]:
    suffix = content_suffix(path)
    if suffix in _TABLES:
        yield from table_utterances(path, column)
        return
    if suffix in _YAML:
        yield from _nlu_examples(read_document(path).data)
        return
    with reading(path) as file:
        lines = ((n, line) for n, line in enumerate(streamed_lines(file, path), 1) if line.strip())
        opening = list(islice(lines, 2))
        if suffix in _RECORDS or any(line.lstrip().startswith('{"') for _, line in opening):
            yield from _json_utterances(opening, lines, path, column)
        elif column:
            yield from table_utterances(path, column)
        else:
            yield from (Utterance(line) for _, line in chain(opening, lines))


def _json_utterances(
    opening: list[tuple[int, str]], rest: Iterator[tuple[int, str]], path: Path, key: str | None
) -> Iterator[Utterance]:
    # An indented document opens with a line such as `[` or `{`, and a record is a whole line.
    is_document = content_suffix(path) == ".json" and not all(
        line.strip().startswith("{") and line.strip().endswith("}") for _, line in opening[:1]
    )
    found = [parse_json(read_text(path), path)] if is_document else _lines(opening, rest, path)
    records, has_any = Records(key), False
    try:
        for utterance in chain.from_iterable(map(records.utterances, found)):
            has_any = True
            yield utterance
    except RecursionError as error:
        raise InputError("is nested too deeply", "Check that it is a log.", path) from error
    if keys := not has_any and records.unread_keys:
        if key:
            raise InputError(f"has no text under the key '{key}'", suggest(key, keys), path)
        remedy = f"Name it with --column. A record has: {', '.join(keys[:20])}"
        raise InputError("does not say which key has the user's words", remedy, path)


def _lines(
    opening: list[tuple[int, str]], rest: Iterator[tuple[int, str]], path: Path
) -> Iterator[Any]:
    """A running bot may leave half a line, so a broken one is named, and the rest is still read."""
    first_broken, broken, whole = (0, ""), 0, 0
    for number, line in chain(opening, rest):
        try:
            yield json.loads(line)
            whole += 1
        except (ValueError, RecursionError):
            first_broken, broken = first_broken if broken else (number, line), broken + 1
    if broken > whole:
        parse_json(first_broken[1], path, first_broken[0])  # This raises the error, with its cause.
    if broken:
        skipped = counted(broken, "broken line")
        log.warning("%s, line %d: not valid JSON. Skipped %s.", path, first_broken[0], skipped)


def _nlu_examples(data: Any) -> Iterator[Utterance]:
    """Yield the examples of Rasa's intents, without their annotations."""
    items = data.get("nlu") if isinstance(data, dict) else None
    for item in items if isinstance(items, list) else ():
        examples = item.get("examples") if isinstance(item, dict) and "intent" in item else None
        if isinstance(examples, str):
            examples = [line[1:] for line in examples.split("\n") if line.startswith("-")]
        for example in examples if isinstance(examples, list) else ():
            if isinstance(
                text := example.get("text") if isinstance(example, dict) else example, str
            ):
                yield Utterance(ANNOTATION.sub(r"\1", text))
