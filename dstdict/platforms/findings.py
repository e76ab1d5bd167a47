"""What `check` and `export` have to say about lists."""

from dataclasses import dataclass
from typing import Literal

from dstdict.platforms.lists import Entity, Phrase, Row

Severity = Literal["error", "warning"]

CODES = {
    "ambiguous-phrase": "One phrase stands under two values of a slot",
    "synonym-is-value": "A synonym is another value of its slot",
    "global-clash": "Two slots claim a phrase, on a platform whose synonyms are global",
    "duplicate": "A value or a phrase is repeated, but for case or spacing",
    "near-duplicate": "Two values differ only by punctuation, accents, a plural or one letter",
    "shadowed": "A phrase takes part of a longer one that means another value",
    "never-fires": "Nothing makes the platform match a phrase",
    "yaml-boolean": "YAML 1.1 reads unquoted text as a boolean, a null or another number",
    "reserved-name": "The platform has a list of its own by this name",
    "limit-name": "The platform does not allow a slot's name",
    "limit-length": "A value or a phrase is too long for the platform",
    "limit-characters": "A value or a phrase holds what the platform cannot",
    "limit-count": "There are more entities, values or phrases than the platform allows",
    "nearer-sibling": "A synonym lies nearer to another value than to its own",
    "opposite": "A synonym is an opposite of its value",
}


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    problem: str
    remedy: str
    slot: str
    value: str | None = None
    phrase: str | None = None
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        subject = f"{self.slot} > {self.value}" if self.value else self.slot
        return f"{subject}: {self.problem}. {self.remedy}".strip()


def finding(
    code: str,
    severity: Severity,
    problem: str,
    remedy: str,
    entity: Entity,
    row: Row | None = None,
    phrase: Phrase | None = None,
) -> Finding:
    """About the last of `entity`, `row` and `phrase` that is given."""
    assert code in CODES
    place = (phrase or row or entity).place
    file, line = (None, None) if place is None else (str(place.file.path), place.line)
    value, text = row.value if row else None, phrase.text if phrase else None
    return Finding(code, severity, problem, remedy, entity.slot, value, text, file, line)
