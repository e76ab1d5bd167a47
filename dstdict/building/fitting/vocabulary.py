"""The words that a build may offer, and the fit of them all to the constraints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from dstdict import vectors
from dstdict.lexicon.constraints import gather_constraints
from dstdict.lexicon.frequency import frequent_words, has_frequencies
from dstdict.lexicon.pair_files import read_words
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.model.phrases import Pair, phrase_key
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.neighbours import canonical, pair_cosines
from dstdict.vectors.ontology_fitting import fit_with_slots, phrases_of, with_phrases
from dstdict.vectors.search import Search
from dstdict.vectors.settings import SpaceSettings
from dstdict.vectors.space import Rows, VectorSpace, unit_length

# Counter-fitting pulls a lone pair right together, so a WordNet pair must already have this
# cosine. That drops pairs that hold only in a rare sense, such as `high` and `postgraduate`.
_LEAST_AGREEMENT = 0.5
# Words that start with this many of the same letters need half of it: `moderate`, `moderately`.
_STEM = 5


@dataclass(frozen=True)
class FittedVocabulary:
    """The words of `space` are phrase keys. The first `size` may be offered as candidates."""

    space: VectorSpace
    size: int


def offered_vocabulary(embedder: Embedder, settings: SpaceSettings, language: str) -> VectorSpace:
    """Choose the words that a build may offer, with their vectors before fitting.

    A large vector file is cut to its first words and the language's commonest, because the rest
    of such a file is mostly noise.
    """
    space, size = embedder.space, settings.vocabulary_size
    if embedder.kind == "encoder" and not settings.vocabulary:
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


def fit_vocabulary(
    embedder: Embedder,
    settings: SpaceSettings,
    language: str,
    slots: Sequence[SpokenSlot] = (),
    equivalents: Sequence[Pair] = (),
) -> FittedVocabulary:
    """Fit the offered vocabulary to the general constraints.

    The radius method also gives its `slots`, whose phrases join the space, and `equivalents`,
    which are further pairs that attract.
    """
    vocabulary = offered_vocabulary(embedder, settings, language)
    phrases = phrases_of(slots)
    raw = with_phrases(vocabulary, embedder, [p for p in phrases if p not in vocabulary.index])
    if embedder.kind == "file":
        composed = [p for p in phrases if " " in p and p in vocabulary.index]
        raw.matrix[[raw.index[phrase] for phrase in composed]] = embedder.embed(composed)
    neighbours = None
    if embedder.kind == "encoder" and settings.counter_fitting.steps:
        neighbours = _neighbours(embedder, raw, len(vocabulary), settings.counter_fitting.rho)
    among = None if slots else raw.words  # All the pairs are cached once, for any slots.
    constraints = gather_constraints(settings.constraints, language, _agreeing(raw), among)
    constraints.synonyms += equivalents
    fit = fit_with_slots(raw, slots, constraints, settings, neighbours=neighbours)
    return FittedVocabulary(fit.space, len(vocabulary))


def _agreeing(space: VectorSpace) -> Callable[[list[Pair]], list[Pair]]:
    """Make a filter that keeps the synonym pairs which the vectors already find alike."""

    def keep(pairs: list[Pair]) -> list[Pair]:
        known = [(a, b) for a, b in pairs if a in space.index and b in space.index]
        rows = np.array([space.index[word] for pair in known for word in pair], np.intp)
        cosines = pair_cosines(space.matrix, rows.reshape(-1, 2))
        share_a_stem = np.array([a[:_STEM] == b[:_STEM] for a, b in known], bool)
        return list(compress(known, cosines >= _LEAST_AGREEMENT / (1 + share_a_stem)))

    return keep


def _neighbours(embedder: Embedder, space: VectorSpace, size: int, rho: float) -> Rows:
    """Find the pairs within ρ. Those among the first `size` rows, the vocabulary, are cached."""
    rows = np.arange(len(space))
    known = cached_array(
        "neighbours",
        (embedder.fingerprint, size, rho, code_fingerprint(vectors)),
        lambda: Search(space.matrix[:size], rho, size).reachable(rows[:size]),
    )
    new = Search(space.matrix, rho, len(space) - size).between(rows[size:], rows)
    return canonical(np.concatenate([known, new]))
