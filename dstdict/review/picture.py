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

_VALUES, _OWN_PHRASES, _SIBLINGS_PHRASES = 5, 8, 3  # More labels could not be read.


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
        """Place `value` and then its nearest siblings, fitted as the next build would fit them."""
        slots = taught_slots(dictionary.ontology, self._settings, [dictionary])
        if not (spoken := next((one for one in slots if one.name == slot), None)):
            raise InputError(f"the ontology has no slot '{slot}'", "Reload the page.")
        vectors = SlotVectors(spoken, self._vectors)
        rows = {one.name: row for row, one in enumerate(spoken.values)}
        centre = rows.get(value) if value else 0
        if centre is None or not vectors.raw([spoken.values[centre].words]).any():
            raise InputError(f"'{value}' has no words that can be placed", "Try another value.")
        near = np.argsort(-vectors.values @ vectors.values[centre], kind="stable")[:_VALUES]
        shown: list[tuple[str, dict[str, str]]] = []
        for row in [*dict.fromkeys([centre, *near])][:_VALUES]:
            one, most = spoken.values[row], _OWN_PHRASES if row == centre else _SIBLINGS_PHRASES
            name, entries = one.name, dictionary.slots.get(slot, {}).get(one.name, ())
            shown.append((one.words, {"value": name, "text": name, "status": "value"}))
            for entry in [e for e in entries if e.status != "rejected"][:most]:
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
