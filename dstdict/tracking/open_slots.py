"""Open slots, such as a restaurant's name or a time, whose values no schema can list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from dstdict.model.ontology import Ontology
from dstdict.model.phrases import phrase_key
from dstdict.storage.documents import Document
from dstdict.storage.schema import MAX_PHRASE_LENGTH
from dstdict.tracking.dialogues import Dialogue
from dstdict.tracking.labels import NO_PREFERENCE, Speller


def open_slots(ontology: Ontology, dialogues: Iterable[Dialogue]) -> list[str]:
    """In a corpus of services, a slot of names is open: what its schema lists are examples."""
    if not any(turn.services for dialogue in dialogues for turn in dialogue.turns):
        return []
    return [name for name, slot in ontology.slots.items() if slot.kind == "names"]


def with_values_from(
    training: Iterable[Dialogue], ontology: Ontology, slots: Sequence[str]
) -> Ontology:
    """Give each of `slots` the values that it has in `training`, after its examples.

    A slot that has none there is left without values, and so is skipped.
    """
    speller = Speller(ontology)
    labels = (label for dialogue in training for label in dialogue.labels)
    pairs = dict.fromkeys((s, v) for label in labels for s in label.goal for v in label.goal[s])
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for name, value in pairs:
        slot, key = speller.slot(name), phrase_key(value)
        if key and key not in NO_PREFERENCE and len(value) <= MAX_PHRASE_LENGTH:
            found[slot].setdefault(key, speller.value(slot, value))
    described = ontology.model_dump()
    for name in slots:
        slot_described = described["slots"][name]
        examples = slot_described["values"] if found[name] else {}
        slot_described["values"] = examples | dict.fromkeys(
            value for value in found[name].values() if value not in examples
        )
    return Document(described).validate(Ontology)
