"""Reading the phrasebook's files into sections and rows."""

from dataclasses import dataclass, field
from functools import cache

from dstdict.languages.folders import phrasebook_files
from dstdict.model.phrases import phrase_key


@dataclass(frozen=True, eq=False)
class Section:
    """One slot of the phrasebook."""

    names: list[str]
    rows: list["Row"] = field(default_factory=list, repr=False)


@dataclass(frozen=True, eq=False)
class Row:
    """One value of a section, and its rephrasings."""

    section: Section
    phrases: dict[str, str]  # It maps keys to spellings, and starts with the value itself.
    sure: int  # This many phrases stand before the `|`, counting the value.

    @property
    def head(self) -> str:
        return next(iter(self.phrases))

    @property
    def sure_keys(self) -> list[str]:
        return list(self.phrases)[: self.sure]


@cache
def read_sections(language: str = "en") -> list[Section]:
    texts = [file.read_text("utf-8") for file in phrasebook_files(language)]
    return [section for text in texts for section in sections_in(text)]


def sections_in(text: str) -> list[Section]:
    sections: list[Section] = []
    for line in text.splitlines():
        if line.startswith("["):
            sections.append(Section(list(_phrases(line.strip("[] ")))))
        elif line.strip() and not line.startswith("#"):
            sure, _, loose = line.replace(": ", ",", 1).partition("|")
            row = Row(sections[-1], _phrases(f"{sure},{loose}"), len(_phrases(sure)))
            sections[-1].rows.append(row)
    return sections


def _phrases(text: str) -> dict[str, str]:
    phrases: dict[str, str] = {}
    for phrase in filter(None, map(str.strip, text.split(","))):
        phrases.setdefault(phrase_key(phrase), phrase)
    return phrases
