"""Counter-fitting with an ontology injected (Mrkšić et al., 2016, section 3.1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from dstdict import vectors
from dstdict.building.settings import SpaceSettings
from dstdict.building.topics import Topic
from dstdict.lexicon.constraints import Constraints, gather_constraints
from dstdict.lexicon.frequency import frequent_words, has_frequencies
from dstdict.lexicon.pair_files import read_words
from dstdict.model.phrases import Pair, phrase_key
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.vectors.embedders import Embedder, open_vectors
from dstdict.vectors.fitting import Fit, fit_space
from dstdict.vectors.neighbours import canonical, pair_cosines
from dstdict.vectors.search import Search
from dstdict.vectors.space import Rows, VectorSpace, unit_length

_LEAST_AGREEMENT = 0.5
_STEM = 5  # letters


def open_embedder(settings: SpaceSettings, language: str, device: str = "cpu") -> Embedder:
    vocabulary = partial(vocabulary_of, settings, language)
    return open_vectors(settings.vectors_for(language), language, vocabulary, device)


def vocabulary_of(settings: SpaceSettings, language: str) -> list[str]:
    if settings.vocabulary:
        return read_words(settings.vocabulary)
    return frequent_words(language, settings.vocabulary_size)


@dataclass(frozen=True)
class FittedSpace:
    """Its words are phrase keys. The first `offered` are the vocabulary."""

    fitted: VectorSpace
    offered: int


def fit_for_dictionary(
    source: Embedder,
    topics: Sequence[Topic],
    equivalents: Sequence[Pair],
    settings: SpaceSettings,
    language: str,
) -> FittedSpace:
    """Fit the words that may be offered, and the ontology's phrases.

    `equivalents` attract where the space has both.
    """
    vocabulary = offered_vocabulary(source, settings, language)
    phrases = phrases_of(topics)
    raw = with_phrases(vocabulary, source, [p for p in phrases if p not in vocabulary.index])
    if source.kind == "file":
        composed = [p for p in phrases if " " in p and p in vocabulary.index]
        raw.matrix[[raw.index[phrase] for phrase in composed]] = source.embed(composed)
    neighbours = None
    if source.kind == "encoder" and settings.counter_fitting.steps:
        neighbours = _neighbours(source, raw, len(vocabulary), settings.counter_fitting.rho)
    constraints = gather_constraints(settings.constraints, language, _agreeing(raw))
    constraints.synonyms += equivalents
    fit = fit_topics(raw, topics, constraints, settings, neighbours=neighbours)
    return FittedSpace(fit.space, len(vocabulary))


def offered_vocabulary(source: Embedder, settings: SpaceSettings, language: str) -> VectorSpace:
    """A large file is cut to its first words and the language's commonest: the rest is noise."""
    space, size = source.space, settings.vocabulary_size
    if source.kind == "encoder" and not settings.vocabulary:
        return space
    if settings.vocabulary:
        words = read_words(settings.vocabulary)
    elif len(space) > size and has_frequencies(language):
        words = [*frequent_words(language, size), *space.words[:size]]
    else:
        words = space.words[:size]
    has_vector = np.any(space.matrix, axis=1)
    found = {key: space.row(key) for key in map(phrase_key, words)}
    rows = {key: row for key, row in found.items() if row is not None and has_vector[row]}
    return VectorSpace(rows, unit_length(space.matrix[list(rows.values())]))


def _agreeing(space: VectorSpace) -> Callable[[list[Pair]], list[Pair]]:
    """A lone synonym pair is pulled right together, so WordNet's must also look alike to the
    vectors. That drops `north` and `boreal`, and `high` and `postgraduate`. A shared stem is
    evidence too, so `moderate` and `moderately` need less."""

    def keep(pairs: list[Pair]) -> list[Pair]:
        known = [(a, b) for a, b in pairs if a in space.index and b in space.index]
        rows = np.array([space.index[word] for pair in known for word in pair], np.intp)
        cosines = pair_cosines(space.matrix, rows.reshape(-1, 2))
        share_a_stem = np.array([a[:_STEM] == b[:_STEM] for a, b in known], bool)
        return list(compress(known, cosines >= _LEAST_AGREEMENT / (1 + share_a_stem)))

    return keep


def phrases_of(topics: Sequence[Topic]) -> list[str]:
    return [key for topic in topics for target in topic.targets for key in target.keys]


def with_phrases(space: VectorSpace, source: Embedder, phrases: list[str]) -> VectorSpace:
    if not (phrases := list(dict.fromkeys(phrases))):
        return space
    matrix = source.embed(phrases)
    covered = np.flatnonzero(matrix.any(axis=1))
    return space.extended([phrases[i] for i in covered], matrix[covered])


def _neighbours(source: Embedder, space: VectorSpace, offered: int, rho: float) -> Rows:
    """An encoder's vocabulary is searched once; only the ontology's phrases are new."""
    rows = np.arange(len(space))
    known = cached_array(
        "neighbours",
        (source.fingerprint, offered, rho, code_fingerprint(vectors)),
        lambda: Search(space.matrix[:offered], rho, offered).reachable(rows[:offered]),
    )
    new = Search(space.matrix, rho, len(space) - offered).between(rows[offered:], rows)
    return canonical(np.concatenate([known, new]))


def fit_topics(
    space: VectorSpace,
    topics: Sequence[Topic],
    constraints: Constraints,
    settings: SpaceSettings,
    **options: Any,
) -> Fit:
    """`options` are `fit_space`'s."""

    def spelt(key: str) -> str:
        return key if (row := space.row(key)) is None else space.words[row]

    for target in (target for topic in topics for target in topic.targets):
        word = spelt(target.words)
        constraints.synonyms += [(word, spelt(phrase_key(s))) for s in target.synonyms]
        constraints.antonyms += [(word, spelt(key)) for key in (*target.never, *target.repelled)]
    siblings = [
        [spelt(target.words) for target in topic.targets]
        for topic in topics
        if topic.kind == "categorical"
    ]
    return fit_space(
        space,
        synonyms=constraints.synonyms,
        antonyms=constraints.antonyms,
        siblings=siblings,
        settings=settings.counter_fitting,
        **options,
    )
