"""A slot's values and phrases on a plane, before and after counter-fitting."""

from functools import cached_property
from typing import Any

import numpy as np

from dstdict.building.fitting.phrase_vectors import PhraseVectors
from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.inputs.reviews import taught_slots
from dstdict.building.phrasebook.lookup import Phrasebook
from dstdict.building.settings import BuildSettings
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.vectors.embedders import open_embedder
from dstdict.vectors.space import Matrix

_VALUES, _PHRASES = 6, 5  # as many as can be read


class Painter:
    def __init__(self, settings: BuildSettings, language: str) -> None:
        self._settings, self._language = settings, language

    @cached_property
    def _vectors(self) -> PhraseVectors:
        embedder = open_embedder(self._settings, self._language)
        # Encoding the picture's few phrases is quicker than loading the phrasebook's vectors.
        no_phrasebook = Phrasebook([], embedder, self._language)
        return PhraseVectors(embedder, self._settings, self._language, no_phrasebook)

    def points(self, dictionary: Dictionary, slot: str, value: str) -> list[dict[str, Any]]:
        """Place `value` and its nearest siblings, fitted as the next build would fit them."""
        slots = taught_slots(dictionary.ontology, self._settings, [dictionary])
        if not (spoken := next((one for one in slots if one.name == slot), None)):
            raise InputError(f"the ontology has no slot '{slot}'", "Reload the page.")
        vectors = SlotVectors(spoken, self._vectors)
        centre = next((row for row, one in enumerate(spoken.values) if one.name == value), 0)
        near = np.argsort(-vectors.values @ vectors.values[centre], kind="stable")[:_VALUES]
        shown: list[tuple[str, dict[str, str]]] = []
        for one in (spoken.values[row] for row in sorted(near)):
            name, entries = one.name, dictionary.slots.get(slot, {}).get(one.name, ())
            shown.append((one.words, {"value": name, "text": name, "status": "value"}))
            for entry in [e for e in entries if e.status != "rejected"][:_PHRASES]:
                point = {"value": name, "text": entry.phrase, "status": entry.status}
                shown.append((entry.key, point))
        shown = [(key, point) for key, point in shown if vectors.raw([key]).any()]
        if len(shown) < 3:
            raise InputError("too few of this slot's phrases have a vector", "Try another slot.")
        raw = vectors.raw(keys := [key for key, _ in shown])
        before, after = _on_one_plane(raw, vectors.fitted(keys, raw))
        return [
            point | {"before": b, "after": a}
            for (_, point), b, a in zip(shown, before.tolist(), after.tolist(), strict=True)
        ]


def _on_one_plane(before: Matrix, after: Matrix) -> Matrix:
    """The principal axes of both together, at one scale, so that distances can be compared."""
    both = np.stack([before - before.mean(axis=0), after - after.mean(axis=0)])
    axes = np.linalg.svd(both.reshape(-1, both.shape[-1]), full_matrices=False)[2][:2]
    plane = both @ axes.T
    return plane / max(float(np.abs(plane).max()), 1e-6)
