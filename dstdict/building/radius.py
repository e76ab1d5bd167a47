"""The paper's method (section 4.3): a word that lies within a radius of a value rephrases it.

It fits the whole vocabulary to all the slots at once, and gives each word to its nearest value.
Unlike the paper, it leaves out what the rules bar, and adds the value's written forms.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from dstdict.building.fitting.vocabulary import FittedVocabulary, fit_vocabulary
from dstdict.building.rules.blurring import bar_or_blur, changes_number
from dstdict.building.rules.wording import SlotWording
from dstdict.building.settings import BuildSettings
from dstdict.lexicon.constraints import wordnet_for
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.lexicon.written_forms import written_forms
from dstdict.model.dictionary import ByValue, Entries, Entry
from dstdict.model.phrases import contains, spelt_like
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.space import Matrix, VectorSpace, unit_length
from dstdict.vectors.spelling_variants import spelling_variants

Variants = dict[str, str]
"""A value's other spellings, each with the name of its source."""
Territory = list[tuple[str, float]]
"""The words that lie nearer to one value than to its siblings, with their distances."""


def propose_by_radius(
    embedder: Embedder, slots: Sequence[SpokenSlot], settings: BuildSettings, language: str
) -> Entries:
    """Return each value's phrases, nearest first: all within the radius, and some beyond it."""
    wordings = [SlotWording(slot, language, wordnet_for(language)) for slot in slots]
    unit = VectorSpace(embedder.space.words, unit_length(embedder.space.matrix))
    variants = [
        {v: _variants(v, unit, wording) for v in wording.slot.values} for wording in wordings
    ]
    equivalents = [(v.words, key) for found in variants for v in found for key in found[v]]
    fitted = fit_vocabulary(embedder, settings, language, slots, equivalents)
    return {
        wording.slot.name: _slot_entries(fitted, wording, found, settings)
        for wording, found in zip(wordings, variants, strict=True)
    }


def _variants(value: SpokenValue, space: VectorSpace, wording: SlotWording) -> Variants:
    written = written_forms(value.words, wording.language, wording.wordnet)
    found = dict.fromkeys(spelling_variants(value.words, space), "spelling")
    found |= dict.fromkeys([value.words, *written], "written")
    return {key: source for key, source in found.items() if not bar_or_blur(key, value, wording)}


def _slot_entries(
    fitted: FittedVocabulary,
    wording: SlotWording,
    variants: dict[SpokenValue, Variants],
    settings: BuildSettings,
) -> ByValue:
    slot = wording.slot
    values = _vectors(fitted.space, [value.words for value in slot.values])
    territories = _territories(fitted, values) if slot.kind != "names" else {}
    by_value = {}
    for row, value in enumerate(slot.values):
        sources = {key: [source] for key, source in variants[value].items()}
        if not value.is_code:
            for key in _neighbours(territories.get(row, []), value, wording, settings):
                sources.setdefault(key, []).insert(0, "vectors")
        entries = _entries(sources, fitted.space, slot, values, row)
        spelt = (e.model_copy(update={"phrase": spelt_like(e.phrase, value.name)}) for e in entries)
        by_value[value.name] = tuple(sorted(spelt, key=lambda e: (e.distance or 0, e.phrase)))
    return by_value


def _entries(
    sources: dict[str, list[str]], space: VectorSpace, slot: SpokenSlot, values: Matrix, row: int
) -> Iterator[Entry]:
    """Yield an entry for each phrase in `sources`, for the value that has this `row`."""
    vectors = _vectors(space, list(sources))
    vectors[[i for i, key in enumerate(sources) if key not in space.index]] = values[row]
    closest, _ = nearest(vectors, values, 2)
    for key, vector, rivals in zip(sources, vectors, closest.tolist(), strict=True):
        # Another way to write the value is at distance 0, wherever its vector may lie.
        is_measured = "written" not in sources[key] and vector.any() and values[row].any()
        rival = next((slot.values[other].name for other in rivals if other != row), None)
        yield Entry(
            phrase=key,
            status="suggested",
            sources=tuple(sources[key]),
            distance=round(max(0.0, 1 - float(vector @ values[row])), 3) if is_measured else 0.0,
            rival=rival if is_measured and slot.kind == "categorical" else None,
            reviewed=False,
        )


def _vectors(space: VectorSpace, keys: Sequence[str]) -> Matrix:
    rows = np.array([space.index.get(key, -1) for key in keys], np.intp)
    return np.where(rows[:, None] >= 0, space.matrix[rows], np.float32(0))


def _territories(fitted: FittedVocabulary, values: Matrix) -> dict[int, Territory]:
    """Give each word of the vocabulary to the nearest value that has a vector, nearest first."""
    covered = np.flatnonzero(values.any(axis=1))
    territories: dict[int, Territory] = {int(row): [] for row in covered}
    if len(covered):
        closest, cosines = nearest(fitted.space.matrix[: fitted.size], values[covered], 1)
        order = np.argsort(-cosines[:, 0], kind="stable")
        owners, distances = covered[closest[order, 0]].tolist(), (1 - cosines[order, 0]).tolist()
        for row, owner, distance in zip(order.tolist(), owners, distances, strict=True):
            territories[owner].append((fitted.space.words[row], distance))
    return territories


def _neighbours(
    territory: Territory, value: SpokenValue, wording: SlotWording, settings: BuildSettings
) -> Iterator[str]:
    """Yield the words within the radius, and enough beyond it to fill the list of suggestions."""
    # Twice as many are kept as were asked for, because the cut-off drops those that are taken.
    count, enough = 0, 2 * settings.entries + len(value.accepted)
    for key, distance in territory:
        if count >= enough and round(distance, 3) > (settings.radius or 0):
            return
        if not (
            key in value.rejected
            or contains(value.words, key)
            or bar_or_blur(key, value, wording)
            or changes_number(key, value, wording.language)
        ):
            count += 1
            yield key
