"""`vectors fit`: a whole space, fitted for its own sake and not for a dictionary."""

import logging
from collections.abc import Sequence

import numpy as np

from dstdict.building.settings import SpaceSettings, WholeSpaceSettings
from dstdict.building.space import fit_topics, phrases_of, vocabulary_of, with_phrases
from dstdict.building.topics import Topic
from dstdict.errors import InputError, MissingResourceError, some_of
from dstdict.lexicon.constraints import gather_constraints, wordnet_for
from dstdict.lexicon.pair_files import read_words
from dstdict.lexicon.taxonomy import taxonomy_vectors
from dstdict.lexicon.vocabulary import general_words
from dstdict.lexicon.wordnet import WordNet
from dstdict.lexicon.wordnet_index import HOW_TO_GET
from dstdict.model.phrases import Pair
from dstdict.vectors.embedders import Embedder, open_vectors
from dstdict.vectors.fitting import Fit, row_of
from dstdict.vectors.space import VectorSpace, principal_axes, unit_length

log = logging.getLogger(__name__)


def fit_whole_space(
    topics: Sequence[Topic],
    settings: SpaceSettings,
    whole: WholeSpaceSettings,
    language: str,
    device: str,
) -> Fit:
    """Fit a source as it is spelt, cut to `settings.vocabulary`, with the ontology's phrases."""
    constraints = gather_constraints(settings.constraints, language)
    wordnet = _wordnet(language) if whole.taxonomy or whole.rare_words else None

    def vocabulary() -> list[str]:
        if wordnet and whole.rare_words and not settings.vocabulary:
            return general_words(wordnet, settings.vocabulary_size)
        return vocabulary_of(settings, language)

    source, *more = (
        open_vectors(name, language, vocabulary, device, rough=whole.rough)
        for name in (settings.vectors_for(language), *whole.more_vectors)
    )
    space = source.space
    if settings.vocabulary and source.kind == "file":
        wanted = set(read_words(settings.vocabulary))
        space = space.subset([row for row, word in enumerate(space.words) if word in wanted])
    space = with_phrases(space, source, [p for p in phrases_of(topics) if p not in space])
    if more or whole.taxonomy or whole.dimensions:
        space = _combined(space, more, wordnet, whole)
    _warn_of_unknown(space, constraints.listed, topics)
    fit = fit_topics(
        space, topics, constraints, settings, methods=whole, device=device, overwrite=True
    )
    can_repel = set(whole.method) != {"retrofit"}
    if not fit.costs["synonym_attract"].pairs + can_repel * fit.costs["antonym_repel"].pairs:
        log.warning(
            "No pair could be used%s.", "" if can_repel else ": retrofit takes synonyms only"
        )
    return fit


def _warn_of_unknown(space: VectorSpace, pairs: list[Pair], topics: Sequence[Topic]) -> None:
    words = dict.fromkeys(word for pair in pairs for word in pair)
    if unknown := {word: None for word in words if row_of(space.index, word) < 0}:
        lost = sum(first in unknown or second in unknown for first, second in pairs)
        sizes = f"{lost:,} of {len(pairs):,}"
        log.warning("%s pairs are left out, for want of: %s.", sizes, some_of([*unknown]))
    if values := [t.value for topic in topics for t in topic.targets if t.words not in space]:
        log.warning("These values are left out, as they have no vector: %s.", some_of(values))


def _wordnet(language: str) -> WordNet:
    if language != "en":
        raise InputError("`taxonomy` and `rare_words` are English", "Take them out of the recipe.")
    if wordnet := wordnet_for(language):
        return wordnet
    raise MissingResourceError("`taxonomy` and `rare_words` need WordNet", HOW_TO_GET)


def _combined(
    space: VectorSpace,
    more: Sequence[Embedder],
    wordnet: WordNet | None,
    whole: WholeSpaceSettings,
) -> VectorSpace:
    """The sources side by side at equal weight, the taxonomy at its own, and then reduced."""
    parts = [unit_length(space.matrix), *(source.embed(space.words) for source in more)]
    matrix = unit_length(np.hstack(parts))
    if wordnet and whole.taxonomy:
        taxonomy = whole.taxonomy * unit_length(taxonomy_vectors(wordnet, space.words))
        matrix = np.hstack([matrix, taxonomy])
    if whole.dimensions:
        matrix = matrix @ principal_axes(matrix)[:, : whole.dimensions]
    return space.with_matrix(matrix)
