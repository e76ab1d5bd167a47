"""A slot's values and phrases on a plane, before and after counter-fitting."""

from functools import cached_property
from typing import Any

import numpy as np

from dstdict.building.builder import taught_topics
from dstdict.building.meanings import Meanings
from dstdict.building.settings import BuildSettings
from dstdict.building.slot_context import SlotContext
from dstdict.building.space import open_embedder
from dstdict.errors import InputError
from dstdict.model.dictionary import Dictionary
from dstdict.vectors.space import Matrix

_VALUES, _PHRASES = 6, 5  # as many as can be read


class Painter:
    def __init__(self, settings: BuildSettings, language: str) -> None:
        self._settings, self._language = settings, language

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(
            open_embedder(self._settings, self._language), self._settings, self._language
        )

    def points(self, dictionary: Dictionary, slot: str, value: str) -> list[dict[str, Any]]:
        """`value` and its nearest siblings, fitted as the next build would fit them."""
        topics = taught_topics(dictionary.ontology, self._settings, [dictionary])
        if not (topic := next((t for t in topics if t.name == slot), None)):
            raise InputError(f"the ontology has no slot '{slot}'", "Reload the page.")
        context = SlotContext(topic, self._meanings, None, is_english=False)
        centre = next((n for n, target in enumerate(topic.targets) if target.value == value), 0)
        near = np.argsort(-context.values @ context.values[centre], kind="stable")[:_VALUES]
        shown: list[tuple[str, dict[str, str]]] = []
        for target in (topic.targets[number] for number in sorted(near)):
            name, entries = target.value, dictionary.slots.get(slot, {}).get(target.value, ())
            shown.append((target.words, {"value": name, "text": name, "status": "value"}))
            for entry in [e for e in entries if e.status != "rejected"][:_PHRASES]:
                point = {"value": name, "text": entry.phrase, "status": entry.status}
                shown.append((entry.key, point))
        shown = [(key, point) for key, point in shown if context.vectors([key]).any()]
        if len(shown) < 3:
            raise InputError("too few of this slot's phrases have a vector", "Try another slot.")
        raw = context.vectors(keys := [key for key, _ in shown])
        before, after = _on_one_plane(raw, context.fitted_vectors(keys, raw))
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
