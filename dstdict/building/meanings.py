"""Vectors for the ranked method: of any phrase before fitting, and of a slot's words after.

Counter-fitting runs in two stages. The general constraints are the same for every ontology, so
that fit is cached. Each slot's own constraints are then fitted on its values' neighbourhoods,
which keeps one slot's entries from depending on another's.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dstdict import lexicon, vectors
from dstdict.building import phrasebook
from dstdict.building.settings import SpaceSettings
from dstdict.building.space import fit_for_dictionary, fit_topics, offered_vocabulary
from dstdict.building.topics import Topic
from dstdict.lexicon.constraints import Constraints, constraint_inputs
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.storage.files import digest
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.space import Matrix, VectorSpace, unit_length

_NEIGHBOURHOOD = 50


class Meanings:
    def __init__(self, source: Embedder, settings: SpaceSettings, language: str) -> None:
        self.source, self.settings, self.language = source, settings, language
        self._met: dict[str, Matrix] = {}

    @cached_property
    def vocabulary(self) -> VectorSpace:
        return offered_vocabulary(self.source, self.settings, self.language)

    @cached_property
    def general(self) -> Matrix:
        """The vocabulary's rows, fitted to the general constraints."""
        settings = self.settings

        def fit() -> Matrix:
            return fit_for_dictionary(self.source, [], [], settings, self.language).fitted.matrix

        if self.source.kind == "file" and len(self.vocabulary) < 5_000:
            return fit()
        key = (
            self.source.fingerprint,
            self.language,  # one file may hold several
            settings.model_dump(mode="json", include=set(SpaceSettings.model_fields)),
            settings.vocabulary and digest(settings.vocabulary),
            constraint_inputs(settings.constraints, self.language),
            code_fingerprint(fit_for_dictionary, vectors, lexicon),
        )
        return cached_array("general-fits", key, fit)

    @cached_property
    def book(self) -> VectorSpace:
        """Every phrase of the phrasebook."""
        keys = phrasebook.load().keys
        matrix = cached_array(
            "phrasebooks",
            (self.source.fingerprint, self.language, keys, code_fingerprint(vectors)),
            lambda: self.source.embed(keys).astype(np.float16),
        )
        return VectorSpace(keys, matrix)

    def raw(self, keys: Sequence[str], book: bool = False) -> Matrix:
        """Unit vectors, or zeros. `book` looks in the phrasebook before it asks the encoder."""
        known = [self.vocabulary, self.book] if book else [self.vocabulary]
        if self.source.kind == "file":
            return self.source.embed(keys)
        for key in keys:
            if key not in self._met and (space := next((s for s in known if key in s.index), None)):
                self._met[key] = space.matrix[space.index[key]]
        if new := [key for key in dict.fromkeys(keys) if key not in self._met]:
            self._met |= zip(new, self.source.embed(new), strict=True)
        return np.array([self._met[key] for key in keys]).reshape(-1, self.general.shape[1])

    def forget(self) -> None:
        self._met.clear()

    def generally_fitted(self, keys: Sequence[str], raw: Matrix) -> Matrix:
        """Outside the vocabulary, no general constraint applies."""
        rows = np.array(
            [-1 if " " in k else self.vocabulary.index.get(k, -1) for k in keys], np.intp
        )
        return np.where(rows[:, None] >= 0, self.general[rows], raw)

    def gist(self, words: Sequence[str]) -> Matrix:
        """The direction of a bag of words, without running the encoder."""
        index = self.vocabulary.index
        rows = [index[word] for word in words if word in index]
        return unit_length(self.vocabulary.matrix[rows].sum(axis=0, keepdims=True))[0]

    def fit_slot(self, topic: Topic) -> VectorSpace:
        """A slot's own phrases and their neighbours, with the siblings pushed apart."""
        keys = list(dict.fromkeys(key for target in topic.targets for key in target.keys))
        own = self.generally_fitted(keys, self.raw(keys))
        near, _ = nearest(own[own.any(axis=1)], self.general, _NEIGHBOURHOOD)
        listed = set(keys)
        rows = [r for r in np.unique(near).tolist() if self.vocabulary.words[r] not in listed]
        words = [self.vocabulary.words[row] for row in rows]
        space = VectorSpace(keys, own).extended(words, self.general[rows])
        return fit_topics(space, [topic], Constraints(), self.settings).space
