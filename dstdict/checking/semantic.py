"""The checks that need word vectors and WordNet."""

from collections.abc import Iterator

import numpy as np

from dstdict.building.conflicts import Conflicts
from dstdict.building.settings import BuildSettings
from dstdict.building.space import open_embedder
from dstdict.building.topics import Topic, topics_of
from dstdict.lexicon.constraints import warn_without_wordnet, wordnet_for
from dstdict.model.ontology import Ontology
from dstdict.model.phrases import phrase_key
from dstdict.platforms.findings import Finding, finding
from dstdict.platforms.lists import Entity
from dstdict.vectors.embedders import Embedder

# By how much a sibling's cosine must exceed the value's own; see eval/semantic_check.py.
MARGIN = 0.2
_BLOCK = 512


def semantic_findings(
    entities: list[Entity], ontology: Ontology, settings: BuildSettings
) -> Iterator[Finding]:
    language = ontology.base_language
    warn_without_wordnet(language)
    source = open_embedder(settings, language)
    topics = {topic.name: topic for topic in topics_of(ontology) if topic.kind == "categorical"}
    for entity in entities:
        if topic := topics.get(entity.slot):
            yield from _in_slot(entity, topic, source, language)


def _in_slot(entity: Entity, topic: Topic, source: Embedder, language: str) -> Iterator[Finding]:
    conflicts = Conflicts(topic, language, wordnet_for(language))
    targets = [target for target in topic.targets if not target.is_code]
    number = {target.value: i for i, target in enumerate(targets)}
    listed = [
        (row, phrase, key)
        for row in entity.rows
        for phrase in row.phrases
        if row.value in number and (key := phrase_key(phrase.text)) not in topic.value_keys
    ]
    values = source.embed([target.words for target in targets]) if listed else None
    for start in range(0, len(listed), _BLOCK):
        block = listed[start : start + _BLOCK]
        assert values is not None
        cosines = source.embed([key for _, _, key in block]) @ values.T
        for (row, phrase, key), near in zip(block, cosines, strict=True):
            own, nearest = number[row.value], int(np.argmax(near))
            if conflicts.opposes(key, targets[own]):
                problem, remedy = f"'{phrase.text}' is its opposite", "Move or remove it."
                yield finding("opposite", "warning", problem, remedy, entity, row, phrase)
            elif values[own].any() and near[nearest] - near[own] > MARGIN:
                problem = f"'{phrase.text}' lies nearer to '{targets[nearest].value}'"
                remedy = "Move it there, if that is what people mean by it."
                yield finding("nearer-sibling", "warning", problem, remedy, entity, row, phrase)
