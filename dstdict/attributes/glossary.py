"""What WordNet and ConceptNet say of each term, in words that can be shown to a user."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dstdict.attributes.materials import Materials
from dstdict.attributes.resources.wordnet import senses_of_terms
from dstdict.attributes.terms import UNKNOWN
from dstdict.lexicon.offensive import is_offensive
from dstdict.lexicon.wordnet import Sense, WordNet
from dstdict.progress import track
from dstdict.storage.bundles import Arrays

_MOST_SENSES, _MOST_FACTS = 8, 150
_PHRASINGS = {
    "IsA": "is a",
    "HasProperty": "is",
    "HasA": "has",
    "MadeOf": "is made of",
    "CreatedBy": "is made by",
    "UsedFor": "is for",
    "CapableOf": "can",
}


@dataclass(frozen=True)
class Meaning:
    gloss: str
    pos: str
    share: float
    synonyms: list[str]
    hypernyms: list[str]


@dataclass(frozen=True)
class Entry:
    """A fact is a phrasing and its object, as ("has", "milk foam")."""

    meanings: list[Meaning]
    facts: list[tuple[str, str]]


def gather_glossary(materials: Materials) -> Arrays:
    """Each term's entry as JSON, end to end, so that one can be read without the others."""
    wordnet, terms = materials.wordnet, materials.terms
    senses = {
        row: found
        for row, found in senses_of_terms(wordnet, terms)
        if not is_offensive(terms.roots[row], "en", wordnet)
    }
    facts = _facts(materials) if materials.recipe.conceptnet else {}
    entries = [
        json.dumps([[*_meanings(wordnet, senses.get(row, []))], facts.get(row, [])]).encode()
        for row in track(range(len(terms)), "Writing the glossary")
    ]
    text = np.frombuffer(b"".join(entries), np.uint8)
    return {"starts": np.cumsum([0, *map(len, entries)]), "text": text}


def look_up(glossary: Arrays, term: int) -> Entry:
    start, end = glossary["starts"][term : term + 2]
    meanings, facts = json.loads(glossary["text"][start:end].tobytes())
    return Entry([Meaning(*fields) for fields in meanings], facts)


def entry_in_wordnet(wordnet: WordNet, root: str, senses: list[Sense]) -> Entry:
    """Return what `look_up` would, for a glossary that was made without ConceptNet."""
    shown = [] if is_offensive(root, "en", wordnet) else senses
    return Entry([Meaning(*fields) for fields in _meanings(wordnet, shown)], [])


def _meanings(wordnet: WordNet, senses: list[Sense]) -> Iterator[tuple[Any, ...]]:
    for sense in senses[:_MOST_SENSES]:
        synset = wordnet.synset(sense.synset)
        if not synset.is_offensive:
            above = [wordnet.synset(number).words[0] for number in synset.hypernyms]
            yield synset.gloss, synset.pos, sense.share, synset.words, above


def _facts(materials: Materials) -> dict[int, list[tuple[str, str]]]:
    graph = materials.graph
    wanted = graph.of_relations(*_PHRASINGS) & ~graph.doubted
    subjects = graph.ends_as(materials.terms.row)[wanted, 0]
    facts: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for term, (relation, _, end) in zip(subjects.tolist(), graph.edges[wanted], strict=True):
        if term != UNKNOWN and len(facts[term]) < _MOST_FACTS:
            facts[term].append((_PHRASINGS[graph.relations[relation]], graph.nodes[end]))
    return facts
