"""spaCy's EntityRuler: a pattern a line, with the value as its `id`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from dstdict.errors import InputError
from dstdict.model.phrases import phrase_key
from dstdict.platforms.base import Limits, Output, Platform
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity, Held, Phrase, Row
from dstdict.platforms.projects.file import File, Line
from dstdict.platforms.projects.project import Project
from dstdict.platforms.projects.splicing import Splice, to_json
from dstdict.storage.parsing import parse_json
from dstdict.storage.schema import as_text

_TEXT_KEYS = {"LOWER", "ORTH", "TEXT"}
_MAX_CHOICES = 1_000
# Phrases whose tokens we can tell without spaCy: words, numbers, and hyphens between letters.
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*(?:'s)?|\d+"
_PREDICTABLE = re.compile(rf"(?:{_WORD})(?: (?:{_WORD}))*")
# spaCy's tokeniser parts these, so no one token can have them: "low cost", "low-cost", "don't".
_PARTED = re.compile(r"\S\s+\S|[^\W_][-/][^\W\d_]|[^\W\d_](n['’]t|['’](s|re|ll|ve|d|m))$")


class Spacy(Platform):
    title = "spaCy"
    matches_anywhere = True
    suffix = ".jsonl"
    limits = Limits(
        name=lambda name: re.sub(r"\|\|+", "_", name),
        forbidden=r"\|\|",
        lists_value=True,
        global_clash="warning",
    )
    after_merging = 'Load it with nlp.add_pipe("entity_ruler").from_disk(PATH).'

    def read(self, project: Project) -> Iterator[Entity]:
        for file in _pattern_files(project):
            yield from _entities(file)

    def recognises(self, project: Project) -> bool:
        return bool(_pattern_files(project))

    def lint(self, project: Project) -> Iterator[Finding]:
        for line, data in (pair for file in _pattern_files(project) for pair in _patterns_in(file)):
            label, value = _names(data, line)
            for text, why in _dead_tokens(data["pattern"]):
                row, problem = Row(value or text, [], line), f"no token's LOWER is '{text}': {why}"
                remedy = "Write it in lower case, with a pattern for each of spaCy's tokens."
                yield finding("never-fires", "error", problem, remedy, Entity(label, []), row)

    def refused_in(self, project: Project, entities: list[Entity]) -> Iterator[Held]:
        """Look at every line, since `read` lists a phrase once for its string and its tokens."""
        rows = {(e.name, row.value): row for e in entities for row in e.rows if row.refused}
        for line, data in (pair for file in _pattern_files(project) for pair in _patterns_in(file)):
            if row := rows.get(names := _names(data, line)):
                phrases = [Phrase(text, line) for text in _phrases(data["pattern"])]
                yield from row.refused_among(phrases, names[0])

    def remove(self, refused: list[Held]) -> None:
        by_line: dict[Any, set[str]] = defaultdict(set)
        for held in refused:
            by_line[held.place].add(held.text)
        for line, texts in by_line.items():
            start, end = line.file.line_span(line.line)
            data = parse_json(line.file.text[start:end], line.file.path, line.line)
            kept = (data | {"pattern": p} for p in _without(data["pattern"], texts))
            line.file.splices.append(
                Splice(start, end, "".join(f"{to_json(d, None)}\n" for d in kept))
            )

    def write(self, entities: list[Entity], language: str, suffix: str) -> Output:
        text = "".join(_lines(entity, entity.rows) for entity in entities)
        naming = "" if suffix == ".jsonl" else " PATH must end in .jsonl."
        return Output(text, f"{self.after_merging}{naming} The value is ent.ent_id_.")

    def add_phrases(self, entity: Entity, row: Row) -> None:
        self.add_rows(entity, [row])

    def add_rows(self, entity: Entity, rows: list[Row]) -> None:
        assert entity.place
        entity.place.file.append(_lines(entity, rows))

    def add_entity(self, project: Project, entity: Entity, language: str) -> None:
        _pattern_files(project)[0].append(_lines(entity, entity.rows))


def _pattern_files(project: Project) -> list[File]:
    return [file for file in project.mentioning(('"pattern"',), "jsonl") if '"label"' in file.text]


def _lines(entity: Entity, rows: list[Row]) -> str:
    return "".join(
        to_json({"label": entity.name, "id": row.value, "pattern": pattern}, None) + "\n"
        for row in rows
        for text in row.new_texts
        for pattern in _patterns(text)
    )


def _patterns(text: str) -> Iterator[Any]:
    """spaCy tokenises a string itself, but matches it in one letter case. Tokens match in any."""
    yield text
    if _PREDICTABLE.fullmatch(text):
        yield [{"LOWER": token} for token in re.findall(r"'s|-|\w+", text.lower())]


def _patterns_in(file: File) -> Iterator[tuple[Line, Any]]:
    for number, text in enumerate(file.text.split("\n"), 1):
        if text.strip():
            yield Line(file, number), parse_json(text, file.path, number)


def _dead_tokens(pattern: Any) -> Iterator[tuple[str, str]]:
    for token in pattern if isinstance(pattern, list) else ():
        lower = (
            {k: v for k, v in token.items() if k.upper() == "LOWER"}
            if isinstance(token, dict)
            else {}
        )
        for text in _spellings(lower):
            if text != text.lower():
                yield text, "it has capitals"
            elif _PARTED.search(text):
                yield text, "spaCy splits it into several tokens"


def _without(pattern: Any, texts: set[str]) -> list[Any]:
    """Return the patterns that match what `pattern` does, but for `texts`."""
    if not isinstance(pattern, list):
        return []
    keys = [next(iter(token)) for token in pattern]
    choices = product(*map(_spellings, pattern))
    singles = ([{key: text} for key, text in zip(keys, choice, strict=True)] for choice in choices)
    kept = [single for single in singles if texts.isdisjoint(_phrases(single))]
    varying = [place for place, token in enumerate(pattern) if len(_spellings(token)) > 1]
    if len(varying) != 1 or not kept:
        return kept
    (at,) = varying
    return [
        [*pattern[:at], {keys[at]: {"IN": [one[at][keys[at]] for one in kept]}}, *pattern[at + 1 :]]
    ]


def _entities(file: File) -> Iterator[Entity]:
    entities: dict[tuple[str, str], Entity] = {}
    rows: dict[tuple[str, str], Row] = {}
    said = set()
    for line, data in _patterns_in(file):
        label, value = _names(data, line)
        phrases = _phrases(data["pattern"])
        what = "" if phrases else "token rules"
        entity = entities.setdefault((label, what), Entity(label, [], line, left_alone=what))
        for phrase in phrases:
            key = label, value or phrase_key(phrase)
            if key not in rows:
                rows[key] = Row(value or phrase, [], line)
                entity.rows.append(rows[key])
            if isinstance(data["pattern"], str) or (key, phrase_key(phrase)) not in said:
                said.add((key, phrase_key(phrase)))
                rows[key].phrases.append(Phrase(phrase, line))
    yield from entities.values()


def _names(data: Any, line: Line) -> tuple[str, str]:
    if isinstance(data, dict) and "pattern" in data:
        label, value = as_text(data.get("label")), as_text(data.get("id", "")) or ""
        if label and isinstance(label, str) and isinstance(value, str):
            return label, value
    remedy = 'Write it as {"label": "size", "id": "large", "pattern": "big"}.'
    raise InputError("is not a pattern", remedy, line.file.path, line.line)


def _phrases(pattern: Any) -> list[str]:
    """None where a pattern says more than which words."""
    if not isinstance(pattern, list):
        return [text] if isinstance(pattern, str) and (text := as_text(pattern)) else []
    choices = [*map(_spellings, pattern)]
    if prod(map(len, choices)) > _MAX_CHOICES:
        return []
    joined = (" ".join(tokens) for tokens in product(*choices))
    return [*filter(None, (as_text(re.sub(r" (?:([-/]) |(?='|n't))", r"\1", t)) for t in joined))]


def _spellings(token: Any) -> list[str]:
    if (
        not isinstance(token, dict)
        or len(token) != 1
        or next(iter(token)).upper() not in _TEXT_KEYS
    ):
        return []
    (wanted,) = token.values()
    listed = wanted["IN"] if isinstance(wanted, dict) and list(wanted) == ["IN"] else [wanted]
    return listed if isinstance(listed, list) and all(isinstance(t, str) for t in listed) else []
