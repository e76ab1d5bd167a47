"""The checks that hold on any platform. Each takes one entity as it was typed."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from dstdict.model.phrases import as_words, parts_of, phrase_key, spelling_key, without_accents
from dstdict.platforms.findings import Finding, Severity, finding
from dstdict.platforms.lists import Entity, Phrase, Row
from dstdict.platforms.projects.file import Node

_TRUTH = {"true", "false"}
_NOT_TEXT = re.compile(r"(?i:yes|no|on|off|true|false|null|~)|0\d+|\d+(:[0-5]?\d)+|\d+\.\d*0")
_SHORTEST_MISTYPED = 5  # in shorter words, one letter makes another word: `iran`, `iraq`


def _synonyms(entity: Entity) -> Iterator[tuple[Row, Phrase, str]]:
    """With their keys. A value's own name among its phrases is no synonym."""
    for row in entity.rows:
        own = phrase_key(row.value)
        keyed = ((phrase, phrase_key(phrase.text)) for phrase in row.phrases)
        yield from ((row, phrase, key) for phrase, key in keyed if key != own)


def contested_phrases(entity: Entity) -> Iterator[Finding]:
    """One phrase under two values, a synonym that is a value, and one within a longer phrase."""
    values = {phrase_key(row.value): row.value for row in entity.rows[::-1]}
    owners: dict[str, tuple[Row, Phrase]] = {}
    synonyms = list(_synonyms(entity))
    for row, phrase, key in synonyms:
        first = owners.setdefault(key, (row, phrase))[0]
        if key in values:
            problem = f"'{phrase.text}' is the value '{values[key]}'"
            remedy = "Remove the synonym, or join the two values."
            yield finding("synonym-is-value", "error", problem, remedy, entity, row, phrase)
        elif first.value != row.value:
            problem = f"'{phrase.text}' is also listed under '{first.value}'"
            remedy = "Keep it under one of them."
            yield finding("ambiguous-phrase", "error", problem, remedy, entity, row, phrase)
    longer = [*values.items(), *((key, row.value) for row, _, key in synonyms)]
    for key, value in filter(lambda pair: " " in pair[0], longer):
        for part in parts_of(key):
            if part != key and part in owners and owners[part][0].value != value:
                row, phrase = owners.pop(part)
                problem = f"'{phrase.text}' is also part of '{key}', which means '{value}'"
                remedy = "Reject the shorter phrase, unless your bot prefers the longest match."
                yield finding("shadowed", "warning", problem, remedy, entity, row, phrase)


def duplicates(entity: Entity) -> Iterator[Finding]:
    values: dict[str, Row] = {}
    phrases: dict[tuple[str, str], Phrase] = {}
    for row in entity.rows:
        first = values.setdefault(spelling_key(row.value), row)
        # Some formats give a value a row for each of its phrases.
        if first is not row and (first.value != row.value or not row.phrases):
            problem = f"repeats the value '{first.value}'"
            yield finding("duplicate", "warning", problem, "Join the two.", entity, row)
        for phrase in row.phrases:
            same = phrases.setdefault((row.value, spelling_key(phrase.text)), phrase)
            if same is not phrase:
                problem = f"'{phrase.text}' repeats '{same.text}'{_where(same, phrase)}"
                yield finding("duplicate", "warning", problem, "Remove one.", entity, row, phrase)


def _where(first: Phrase, second: Phrase) -> str:
    """Say where `first` stands, if that is in another file than `second`."""
    if first.place is None or second.place is None or first.place.file is second.place.file:
        return ""
    return f" in {first.place.file.name}:{first.place.line}"


def near_duplicates(entity: Entity) -> Iterator[Finding]:
    """Values meet through the keys that they have in common, so no slot costs n² comparisons."""
    seen: dict[str, tuple[str, Row]] = {}
    for row in {spelling_key(row.value): row for row in entity.rows}.values():
        words = re.sub(r"(?<=[^\Ws]{3})s\b", "", without_accents(as_words(row.value)))
        met = [seen.setdefault(key, (words, row)) for key in _neighbourhood(words)]
        for other_words, other in met:
            joined = words.replace(" ", "") == other_words.replace(" ", "")
            if other is not row and (joined or OSA.distance(words, other_words) == 1):
                problem = f"is nearly the value '{other.value}'"
                remedy = "If they mean the same, make one a synonym of the other."
                yield finding("near-duplicate", "warning", problem, remedy, entity, row)
                break


def _neighbourhood(words: str) -> Iterator[str]:
    yield re.sub(r"(?<!\d) | (?!\d)", "", words)
    yield words
    for word in re.finditer(rf"\b[^\W\d]{{{_SHORTEST_MISTYPED},30}}\b", words[:100]):
        yield from (words[:i] + words[i + 1 :] for i in range(word.start() + 1, word.end()))


def yaml_booleans(entity: Entity, severity: Severity) -> Iterator[Finding]:
    is_boolean = {row.value.lower() for row in entity.rows} <= _TRUTH
    reported: set[tuple[int, str]] = set()
    for row in entity.rows:
        for phrase in (Phrase(row.value, row.place), *row.phrases):
            text, node = phrase.text, phrase.place
            if not isinstance(node, Node) or not _NOT_TEXT.fullmatch(text):
                continue
            is_meant = is_boolean and text.lower() in _TRUTH
            if not is_meant and node.is_unquoted and (node.line, text) not in reported:
                reported.add((node.line, text))
                problem = f"PyYAML and other YAML 1.1 readers do not read {text} as text"
                remedy = f'Write "{text}".'
                yield finding("yaml-boolean", severity, problem, remedy, entity, row, phrase)
