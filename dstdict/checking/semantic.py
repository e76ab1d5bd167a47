"""The checks that need word vectors and WordNet."""

from collections.abc import Iterator

import numpy as np

from dstdict.building.rules.bars import is_an_opposite
from dstdict.building.rules.wording import SlotWording
from dstdict.building.settings import BuildSettings
from dstdict.lexicon.constraints import warn_without_wordnet, wordnet_for
from dstdict.lexicon.spoken_slots import SpokenSlot, spoken_slots
from dstdict.model.ontology import Ontology
from dstdict.model.phrases import phrase_key
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity
from dstdict.vectors.embedders import Embedder, open_embedder

# By how much a sibling's cosine must exceed the value's own; see eval/semantic_check.py.
MARGIN = 0.2
_BLOCK = 512


def semantic_findings(
    entities: list[Entity], ontology: Ontology, settings: BuildSettings
) -> Iterator[Finding]:
    language = ontology.base_language
    warn_without_wordnet(language)
    embedder = open_embedder(settings, language)
    slots = {slot.name: slot for slot in spoken_slots(ontology) if slot.kind == "categorical"}
    for entity in entities:
        if slot := slots.get(entity.slot):
            yield from _in_slot(entity, slot, embedder, language)


def _in_slot(
    entity: Entity, slot: SpokenSlot, embedder: Embedder, language: str
) -> Iterator[Finding]:
    wording = SlotWording(slot, language, wordnet_for(language))
    values = [value for value in slot.values if not value.is_code]
    number = {value.name: i for i, value in enumerate(values)}
    listed = [
        (row, phrase, key)
        for row in entity.rows
        for phrase in row.phrases
        if row.value in number and (key := phrase_key(phrase.text)) not in slot.value_keys
    ]
    vectors = embedder.embed([value.words for value in values]) if listed else None
    for start in range(0, len(listed), _BLOCK):
        block = listed[start : start + _BLOCK]
        assert vectors is not None
        cosines = embedder.embed([key for _, _, key in block]) @ vectors.T
        for (row, phrase, key), near in zip(block, cosines, strict=True):
            own, nearest = number[row.value], int(np.argmax(near))
            if is_an_opposite(key, values[own], wording):
                problem = f"'{phrase.text}' is an opposite of this value"
                remedy = "Move or remove it."
                yield finding("opposite", "warning", problem, remedy, entity, row, phrase)
            elif vectors[own].any() and near[nearest] - near[own] > MARGIN:
                problem = f"'{phrase.text}' is closer in meaning to '{values[nearest].name}'"
                remedy = "Move it there, if that is what people mean by it."
                yield finding("nearer-sibling", "warning", problem, remedy, entity, row, phrase)
