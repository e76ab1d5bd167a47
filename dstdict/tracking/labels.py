"""Labels and acts as the ontology spells them, and the labels that it lacks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from dstdict.model.ontology import DONTCARE, Ontology
from dstdict.model.phrases import phrase_key
from dstdict.tracking.dialogues import Dialogue, Label

NO_PREFERENCE = (DONTCARE, "dont care", "do nt care")  # These are the keys of a corpus's spellings.


class Speller:
    """Gives a label or an act the ontology's spelling: `Cheap` is `cheap`."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._slots = {phrase_key(name): name for name in ontology.slots}
        self._values = {
            name: dict.fromkeys(NO_PREFERENCE, DONTCARE)
            | {phrase_key(value): value for value in reversed([*slot.values, DONTCARE])}
            for name, slot in ontology.slots.items()
        }
        self._key = lru_cache(2**16)(phrase_key)

    def slot(self, name: str) -> str:
        return name if name in self._values else self._slots.get(self._key(name), name)

    def value(self, slot: str, value: str) -> str:
        if slot not in self._values or value in self._ontology.slots[slot].values:
            return value
        return self._values[slot].get(self._key(value), value)

    def dialogue(self, dialogue: Dialogue) -> Dialogue:
        return replace(dialogue, labels=tuple(map(self._label, dialogue.labels)))

    def _label(self, label: Label) -> Label:
        """A slot that the ontology lists without values is skipped, as in every command."""
        slots = self._ontology.slots
        goal = {
            slot: tuple(self.value(slot, value) for value in values)
            for name, values in label.goal.items()
            if (slot := self.slot(name)) not in slots or slots[slot].values
        }
        return replace(label, goal=goal)


@dataclass(frozen=True)
class OutsideLabel:
    slot: str
    value: str
    turns: int


def labels_outside(dialogues: Iterable[Dialogue], ontology: Ontology) -> list[OutsideLabel]:
    """Labels that no tracker over this ontology can give, commonest first."""
    known = {name: {*slot.values, DONTCARE} for name, slot in ontology.slots.items()}
    counts = Counter(
        (slot, values[0])
        for dialogue in dialogues
        for label in dialogue.labels
        for slot, values in label.goal.items()
        if known.get(slot, set()).isdisjoint(values)
    )
    return [OutsideLabel(slot, value, turns) for (slot, value), turns in counts.most_common()]
