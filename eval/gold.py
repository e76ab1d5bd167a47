"""Real bots' synonym lists, and the two measures taken on them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean

from common import data_folder

import dstdict
from dstdict.storage.files import tidy

Lists = Mapping[str, Sequence[str]]


def comparable(phrase: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", phrase).lower()
    return " ".join(re.sub(r"[\W_]", " ", re.sub("['’]", "", spaced)).split())


@dataclass(frozen=True)
class GoldSlot:
    name: str
    owner: str
    synonyms: dict[str, set[str]]
    model_written: dict[str, list[str]]

    @property
    def ontology(self) -> dstdict.Ontology:
        """All that the builder sees: the slot's name and its values."""
        return dstdict.Ontology.model_validate({"slots": {self.name: list(self.synonyms)}})


def gold_slots() -> list[GoldSlot]:
    folder = data_folder() / "synonyms"
    files = [(folder / f"{n}.jsonl").read_text().splitlines() for n in ("gold", "model_written")]
    slots = []
    for gold, written in zip(*(map(json.loads, lines) for lines in files), strict=True):
        values = {comparable(value) for value in gold["values"]}
        synonyms = {
            tidy(v): {*map(comparable, said)} - values - {""} for v, said in gold["values"].items()
        }
        lists = {tidy(value): phrases for value, phrases in written["values"].items()}
        slots.append(GoldSlot(gold["slot"], gold["source"].split("/")[0], synonyms, lists))
    return slots


def measures(slots: Sequence[GoldSlot], offered: Sequence[Lists]) -> tuple[float, float]:
    """Recall@10, averaged over values and then slots; and the wrong-sibling rate."""
    recalls, known, wrong = [], 0, 0
    for slot, lists in zip(slots, offered, strict=True):
        anywhere = set().union(*slot.synonyms.values())
        own = []
        for value, gold in slot.synonyms.items():
            first = {comparable(phrase) for phrase in lists.get(value, [])[:10]}
            known, wrong = known + len(first & anywhere), wrong + len(first & anywhere - gold)
            if gold:
                own.append(len(first & gold) / min(10, len(gold)))
        recalls += [mean(own)] if own else []
    return mean(recalls), wrong / max(1, known)
