"""What the ranker knows of a candidate: its sources' clues, and these measures."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel, Prefix

from dstdict.building import phrasebook
from dstdict.building.offers import Candidate
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.model.phrases import contains
from dstdict.vectors.space import Matrix, Rows, unit_length

_TRUSTED = ("book sure", "synonym both ways", "inflection in sense")


def measure(slot: SlotContext, target: Target, candidates: Sequence[Candidate]) -> list[int]:
    """Add the measures to each candidate's clues. Returns each one's nearest rival, or -1."""
    number, keys = slot.numbers[target], [candidate.key for candidate in candidates]
    raw = slot.vectors(keys)
    fitted = slot.fitted_vectors(keys, raw)
    compared = slot.compared_with(number)
    own = int(np.searchsorted(compared, number))
    before, after = raw @ slot.values[compared].T, fitted @ slot.fitted_values[compared].T
    rivals, rivals_cosines = _nearest_rival(after, own)
    trust = np.array([max(map(c.clue, _TRUSTED)) for c in candidates], np.float32) ** 2
    centre = unit_length((trust @ raw / max(1, trust.sum()) + 0.5 * slot.values[number])[None])[0]
    columns = {
        "has vector": raw.any(axis=1),
        "cosine": before[:, own],
        "fitted cosine": after[:, own],
        "cosine in context": raw @ slot.values_in_context[number],
        "cosine to trusted": raw @ centre,
        "cosine to slot": raw @ slot.about[0],
        "cosine to surroundings": raw @ slot.surroundings[number],
        "margin": before[:, own] - _nearest_rival(before, own)[1],
        "fitted margin": after[:, own] - rivals_cosines,
        "log rank": np.log1p(np.argsort(np.argsort(-after[:, own].round(4), kind="stable"))),
    }
    for name in ("cosine", "cosine to trusted"):
        columns[f"{name} below best"] = columns[name] - columns[name].max()
    of_value = _of_value(slot, target)
    for candidate, row in zip(
        candidates, np.column_stack([*columns.values()]).tolist(), strict=True
    ):
        candidate.clues |= dict(zip(columns, row, strict=True)) | of_value
        candidate.clues |= _of_words(candidate, target.words, slot)
    return np.where(rivals >= 0, compared[rivals], -1).tolist()


def _nearest_rival(cosines: Matrix, number: int) -> tuple[Rows, Matrix]:
    others = cosines.copy()
    others[:, number] = 0
    best = others.max(axis=1)
    return np.where(best > 0, others.argmax(axis=1), -1), best


def _of_value(slot: SlotContext, target: Target) -> dict[str, float]:
    best_row = next(iter(slot.rows(target)), None)
    return {
        "value words": min(4, target.words.count(" ") + 1),
        "value frequency": _frequency(target.words, slot.language),
        "best row": best_row.likeness if best_row else 0,
        "log values": math.log(min(50, len(slot.topic.targets))),
    }


def _of_words(candidate: Candidate, value: str, slot: SlotContext) -> dict[str, float]:
    key, words, language = candidate.key, candidate.key.split(), slot.language
    places = phrasebook.load().places if slot.is_english else {}
    frequency = _frequency(key, language)
    return {
        "book rows": math.log1p(len(places.get(key, ()))),
        "sources": len(candidate.sources),
        "one word": len(words) == 1,
        "words": min(5, len(words)),
        "extra words": max(-2, min(2, len(words) - len(value.split()))),
        "frequency": frequency,
        "rare": max(0, 3.3 - frequency),
        "short": len(key) <= 3,
        "holds value": contains(key, value),
        "within value": contains(value, key),
        "shared words": len(set(words) & set(value.split())) / len(words),
        "likeness of letters": Indel.normalized_similarity(key, value),
        "shared start": Prefix.similarity(key, value) / min(len(key), len(value)),
        "function words": sum(is_function_word(word, language) for word in words) / len(words),
        "ends in s alike": key.endswith("s") == value.endswith("s"),
    }


def _frequency(key: str, language: str) -> float:
    return min(zipf(word, language) for word in key.split())
