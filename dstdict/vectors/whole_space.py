"""Fitting a whole space for `vectors fit`, whose result is the vectors themselves."""

import logging
from collections.abc import Sequence

import numpy as np

from dstdict.errors import InputError, MissingResourceError, some_of
from dstdict.lexicon.constraints import gather_constraints, wordnet_for
from dstdict.lexicon.pair_files import read_words
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.lexicon.taxonomy import taxonomy_vectors
from dstdict.lexicon.vocabulary import general_words
from dstdict.lexicon.wordnet import WordNet
from dstdict.lexicon.wordnet_index import HOW_TO_GET
from dstdict.model.phrases import Pair
from dstdict.vectors.embedders import Embedder, open_vectors, vocabulary_of
from dstdict.vectors.fitting import Fit, row_of
from dstdict.vectors.ontology_fitting import fit_with_slots, phrases_of, with_phrases
from dstdict.vectors.reading import warn_if_fitted
from dstdict.vectors.settings import SpaceSettings, WholeSpaceSettings
from dstdict.vectors.space import VectorSpace, principal_axes, unit_length

log = logging.getLogger(__name__)


def fit_whole_space(
    slots: Sequence[SpokenSlot],
    settings: SpaceSettings,
    whole: WholeSpaceSettings,
    language: str,
    device: str,
) -> Fit:
    """Fit the words as the vectors spell them, cut to any vocabulary, with the slots' phrases."""
    constraints = gather_constraints(settings.constraints, language)
    wordnet = _wordnet(language) if whole.taxonomy or whole.rare_words else None

    def vocabulary() -> list[str]:
        if wordnet and whole.rare_words and not settings.vocabulary:
            return general_words(wordnet, settings.vocabulary_size)
        return vocabulary_of(settings, language)

    names = settings.vectors_for(language), *whole.more_vectors
    for name in names:
        warn_if_fitted(name)
    embedder, *more = (
        open_vectors(name, language, vocabulary, device, rough=whole.rough) for name in names
    )
    space = embedder.space
    if settings.vocabulary and embedder.kind == "file":
        wanted = set(read_words(settings.vocabulary))
        space = space.subset([row for row, word in enumerate(space.words) if word in wanted])
    space = with_phrases(space, embedder, [p for p in phrases_of(slots) if p not in space])
    if more or whole.taxonomy or whole.dimensions:
        space = _combined(space, more, wordnet, whole)
    _warn_of_unknown(space, constraints.listed, slots)
    fit = fit_with_slots(
        space, slots, constraints, settings, methods=whole, device=device, overwrite=True
    )
    fit.space.is_fitted = True
    can_repel = set(whole.method) != {"retrofit"}
    if not fit.costs["synonym_attract"].pairs + can_repel * fit.costs["antonym_repel"].pairs:
        log.warning(
            "No pair could be used%s.", "" if can_repel else ": retrofit takes synonyms only"
        )
    return fit


def _warn_of_unknown(space: VectorSpace, pairs: list[Pair], slots: Sequence[SpokenSlot]) -> None:
    words = dict.fromkeys(word for pair in pairs for word in pair)
    if unknown := {word: None for word in words if row_of(space.index, word) < 0}:
        lost = sum(first in unknown or second in unknown for first, second in pairs)
        sizes = f"{lost:,} of {len(pairs):,}"
        log.warning(
            "%s pairs are left out, as these words have no vector: %s.", sizes, some_of([*unknown])
        )
    if values := [v.name for slot in slots for v in slot.values if v.words not in space]:
        log.warning("These values are left out, as they have no vector: %s.", some_of(values))


def _wordnet(language: str) -> WordNet:
    if language != "en":
        raise InputError(
            "`taxonomy` and `rare_words` work only in English", "Take them out of the recipe."
        )
    if wordnet := wordnet_for(language):
        return wordnet
    raise MissingResourceError("`taxonomy` and `rare_words` need WordNet", HOW_TO_GET)


def _combined(
    space: VectorSpace,
    more: Sequence[Embedder],
    wordnet: WordNet | None,
    whole: WholeSpaceSettings,
) -> VectorSpace:
    """Join the embedders' vectors at equal weight and the taxonomy at its own, and reduce them."""
    parts = [unit_length(space.matrix), *(embedder.embed(space.words) for embedder in more)]
    matrix = unit_length(np.hstack(parts))
    if wordnet and whole.taxonomy:
        taxonomy = whole.taxonomy * unit_length(taxonomy_vectors(wordnet, space.words))
        matrix = np.hstack([matrix, taxonomy])
    if whole.dimensions:
        matrix = matrix @ principal_axes(matrix)[:, : whole.dimensions]
    return space.with_matrix(matrix)
