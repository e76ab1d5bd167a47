"""The vectors that all slots share: any phrase's before fitting, and the vocabulary's after it.

The general constraints, such as WordNet's antonyms, are the same for every ontology. The
vocabulary is therefore fitted to them once, and the result is cached.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dstdict import lexicon, vectors
from dstdict.building.features import Profile
from dstdict.building.fitting.vocabulary import fit_vocabulary, offered_vocabulary
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.lexicon.constraints import constraint_inputs
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.storage.files import digest
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.learned_map import shipped_map
from dstdict.vectors.naming import default_encoder
from dstdict.vectors.settings import SpaceSettings
from dstdict.vectors.space import Matrix, VectorSpace, unit_length

_WORTH_CACHING = 5_000  # words; a smaller vector file fits so quickly that it would only add litter


class PhraseVectors:
    def __init__(
        self, embedder: Embedder, settings: SpaceSettings, language: str, phrasebook: Phrasebook
    ) -> None:
        self.embedder, self.settings, self.language = embedder, settings, language
        self._phrasebook = phrasebook
        self._remembered: dict[str, Matrix] = {}
        self._general: VectorSpace | None = None

    @cached_property
    def vocabulary(self) -> VectorSpace:
        """The words that may be offered, before any fitting."""
        return offered_vocabulary(self.embedder, self.settings, self.language)

    def fit_general(self) -> VectorSpace:
        """Return the vocabulary fitted to the general constraints. Only the first call is slow."""
        if self._general is None:
            self._general = self.vocabulary.with_matrix(self._general_matrix())
        return self._general

    def _general_matrix(self) -> Matrix:
        settings = self.settings

        def fit() -> Matrix:
            return fit_vocabulary(self.embedder, settings, self.language).space.matrix

        if self.embedder.kind == "file" and len(self.vocabulary) < _WORTH_CACHING:
            return fit()
        key = (
            self.embedder.fingerprint,
            self.language,  # One vector file may hold several languages.
            settings.model_dump(mode="json", include=set(SpaceSettings.model_fields)),
            settings.vocabulary and digest(settings.vocabulary),
            constraint_inputs(settings.constraints, self.language),
            code_fingerprint(fit_vocabulary, vectors, lexicon),
        )
        return cached_array("general-fits", key, fit)

    def raw(self, keys: Sequence[str]) -> Matrix:
        """Return each phrase's unit vector before fitting, or zeros if it has none.

        The encoder is slow, so it is asked only for what the vocabulary and the phrasebook lack.
        """
        if self.embedder.kind == "file":
            return self.embedder.embed(keys)
        known = self.vocabulary, self._phrasebook.space
        remembered = self._remembered
        for key in keys:
            if key not in remembered and (
                space := next((s for s in known if key in s.index), None)
            ):
                remembered[key] = space.matrix[space.index[key]]
        if new := [key for key in dict.fromkeys(keys) if key not in remembered]:
            remembered |= zip(new, self.embedder.embed(new), strict=True)
        width = self.vocabulary.matrix.shape[1]
        return np.array([remembered[key] for key in keys], np.float32).reshape(-1, width)

    @cached_property
    def profile(self) -> Profile:
        """Say which networks suit these vectors."""
        if self.settings.vectors_for(self.language) != default_encoder(self.language):
            return "other"
        return "english" if self.language == "en" else "multilingual"

    def mapped(self, raw: Matrix) -> Matrix:
        """Put vectors through the encoder's learned map. Where there is none, they become zero."""
        if self.profile == "other":
            return np.zeros_like(raw)
        return shipped_map(self.settings.vectors_for(self.language)).apply(raw)

    def forget(self) -> None:
        """Keep a large slot from filling the memory. Only the phrasebook's phrases come again."""
        self._remembered = {k: v for k, v in self._remembered.items() if k in self._phrasebook}

    def generally_fitted(self, keys: Sequence[str], raw: Matrix) -> Matrix:
        """Give the vocabulary's words their fitted vectors. Other phrases keep their `raw` ones."""
        general = self.fit_general()
        rows = np.array([-1 if " " in key else general.index.get(key, -1) for key in keys], np.intp)
        return np.where(rows[:, None] >= 0, general.matrix[rows], raw)

    def bag_of_words(self, words: Sequence[str]) -> Matrix:
        """Return the mean direction of some words, without running the encoder."""
        index = self.vocabulary.index
        rows = [index[word] for word in words if word in index]
        return unit_length(self.vocabulary.matrix[rows].sum(axis=0, keepdims=True))[0]
