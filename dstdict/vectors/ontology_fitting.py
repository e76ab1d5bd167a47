"""Counter-fitting with an ontology injected (Mrkšić et al., 2016, section 3.1).

The values of a categorical slot repel each other. A value also attracts the synonyms that the
ontology lists for it, and repels the phrases under its `never`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dstdict.lexicon.constraints import Constraints
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.model.phrases import phrase_key
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.fitting import Fit, fit_space
from dstdict.vectors.settings import SpaceSettings
from dstdict.vectors.space import VectorSpace


def phrases_of(slots: Sequence[SpokenSlot]) -> list[str]:
    return [key for slot in slots for value in slot.values for key in value.keys]


def with_phrases(space: VectorSpace, embedder: Embedder, phrases: list[str]) -> VectorSpace:
    """Add to `space` those of `phrases` that the embedder has a vector for."""
    if not (phrases := list(dict.fromkeys(phrases))):
        return space
    matrix = embedder.embed(phrases)
    covered = np.flatnonzero(matrix.any(axis=1))
    return space.extended([phrases[i] for i in covered], matrix[covered])


def fit_with_slots(
    space: VectorSpace,
    slots: Sequence[SpokenSlot],
    constraints: Constraints,
    settings: SpaceSettings,
    **options: Any,
) -> Fit:
    """Fit `space` to `constraints` and to the slots. `options` are passed on to `fit_space`."""

    def spelt(key: str) -> str:
        return key if (row := space.row(key)) is None else space.words[row]

    for value in (value for slot in slots for value in slot.values):
        word = spelt(value.words)
        constraints.synonyms += [(word, spelt(phrase_key(s))) for s in value.synonyms]
        constraints.antonyms += [(word, spelt(key)) for key in (*value.never, *value.repelled)]
    siblings = [
        [spelt(value.words) for value in slot.values]
        for slot in slots
        if slot.kind == "categorical"
    ]
    return fit_space(
        space,
        synonyms=constraints.synonyms,
        antonyms=constraints.antonyms,
        siblings=siblings,
        settings=settings.counter_fitting,
        **options,
    )
