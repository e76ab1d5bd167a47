"""The phrasebook: values and their usual rephrasings, one text file a domain.

It is model-written, without sight of any bot's lists or any corpus, and is never filtered or
extended by them. A file has sections like this:

    [slot name, other names for the slot]
    value: sure rephrasing, another | looser rephrasing, another
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from dstdict.model.phrases import phrase_key


@dataclass(frozen=True, eq=False)
class Section:
    names: list[str]
    rows: list["Row"] = field(default_factory=list, repr=False)


@dataclass(frozen=True, eq=False)
class Row:
    """`phrases` maps keys to spellings. The value comes first, and then `sure` - 1 sure ones."""

    section: Section
    phrases: dict[str, str]
    sure: int

    @property
    def head(self) -> str:
        return next(iter(self.phrases))

    @property
    def sure_keys(self) -> list[str]:
        return list(self.phrases)[: self.sure]


class Phrasebook:
    def __init__(self, sections: list[Section]) -> None:
        self.sections = sections
        self.places: dict[str, list[tuple[Row, int]]] = defaultdict(list)
        for section in sections:
            for row in section.rows:
                for position, key in enumerate(row.phrases):
                    self.places[key].append((row, position))
        self.places = dict(self.places)
        self.keys = list(dict.fromkeys([*self.places, *(n for s in sections for n in s.names)]))


@cache
def load() -> Phrasebook:
    sections: list[Section] = []
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        for line in file.read_text("utf-8").splitlines() if file.name.endswith(".txt") else []:
            if line.startswith("["):
                sections.append(Section(list(_phrases(line.strip("[] ")))))
            elif line.strip() and not line.startswith("#"):
                sure, _, loose = line.replace(": ", ",", 1).partition("|")
                row = Row(sections[-1], _phrases(f"{sure},{loose}"), len(_phrases(sure)))
                sections[-1].rows.append(row)
    return Phrasebook(sections)


def _phrases(text: str) -> dict[str, str]:
    phrases: dict[str, str] = {}
    for phrase in filter(None, map(str.strip, text.split(","))):
        phrases.setdefault(phrase_key(phrase), phrase)
    return phrases
