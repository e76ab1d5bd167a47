"""Gathers the general-purpose constraints that a recipe names."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from dstdict.lexicon.conceptnet import read_conceptnet
from dstdict.lexicon.pair_files import read_pairs, read_ppdb
from dstdict.lexicon.wordnet import WordNet, find_wordnet
from dstdict.lexicon.wordnet_index import HOW_TO_GET
from dstdict.lexicon.wordnet_pairs import Relation, wordnet_pairs
from dstdict.model.phrases import Pair
from dstdict.storage.files import digest
from dstdict.storage.paths import InputPaths
from dstdict.storage.schema import Schema

log = logging.getLogger(__name__)

CONSTRAINT_FILES = ("synonyms", "antonyms", "ppdb", "conceptnet")


class ConstraintSettings(Schema):
    """WordNet is the default, and is left out once a file is named, unless it is named too."""

    wordnet: tuple[Relation, ...] = ("antonyms", "synonyms", "forms")
    synonyms: InputPaths = ()
    antonyms: InputPaths = ()
    ppdb: InputPaths = ()
    conceptnet: InputPaths = ()

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, dict) and any(map(data.get, CONSTRAINT_FILES)):
            return {"wordnet": ()} | data
        return data


@dataclass
class Constraints:
    synonyms: list[Pair] = field(default_factory=list)
    antonyms: list[Pair] = field(default_factory=list)
    listed: list[Pair] = field(default_factory=list)  # those of the user's pair files


def wordnet_for(language: str) -> WordNet | None:
    return find_wordnet() if language == "en" else None


def warn_without_wordnet(language: str) -> None:
    if language == "en" and find_wordnet() is None:
        log.warning("Going on without WordNet, so opposites may slip in. %s", HOW_TO_GET)


def constraint_inputs(settings: ConstraintSettings, language: str) -> dict[str, str]:
    """Content hashes, for `built_with` and for cache keys."""
    inputs = {
        name: digest(*paths) for name in CONSTRAINT_FILES if (paths := getattr(settings, name))
    }
    if language == "en":
        wordnet = find_wordnet()
        inputs["wordnet"] = wordnet.fingerprint if wordnet else "missing"
    return inputs


def gather_constraints(
    settings: ConstraintSettings,
    language: str,
    sift: Callable[[list[Pair]], list[Pair]] = list,
    among: Sequence[str] | None = None,
) -> Constraints:
    """`sift` and `among` may narrow WordNet's attracting pairs. The user's files stay whole."""
    synonyms = [pair for path in settings.synonyms for pair in read_pairs(path)]
    antonyms = [pair for path in settings.antonyms for pair in read_pairs(path)]
    constraints = Constraints(synonyms, antonyms, synonyms + antonyms)
    for path in settings.ppdb:
        synonyms, antonyms = read_ppdb(path)
        constraints.synonyms += synonyms
        constraints.antonyms += antonyms
    if settings.conceptnet:
        graph = read_conceptnet(settings.conceptnet)
        constraints.synonyms += graph.pairs("Synonym", "SimilarTo")
        constraints.antonyms += graph.pairs("Antonym", "DistinctFrom")
    if settings.wordnet and (wordnet := wordnet_for(language)):
        for relation in settings.wordnet:
            if relation == "antonyms":
                constraints.antonyms += wordnet_pairs(wordnet, relation)
            else:
                constraints.synonyms += sift(wordnet_pairs(wordnet, relation, among))
    return constraints
