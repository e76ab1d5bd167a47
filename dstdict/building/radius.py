"""The paper's method (section 4.3): what lies within a radius of a value rephrases it."""

from collections.abc import Iterator, Sequence

import numpy as np

from dstdict.building.conflicts import Conflicts
from dstdict.building.settings import BuildSettings
from dstdict.building.sources.spelling import spelling_variants
from dstdict.building.sources.written import written_forms
from dstdict.building.space import FittedSpace, fit_for_dictionary
from dstdict.building.topics import Target, Topic
from dstdict.lexicon.constraints import wordnet_for
from dstdict.model.dictionary import Entries, Entry
from dstdict.model.phrases import contains
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.neighbours import nearest
from dstdict.vectors.space import Matrix, VectorSpace, unit_length

Variants = dict[str, str]
"""A value's other written forms, each with its source."""


def propose_by_radius(
    source: Embedder,
    topics: Sequence[Topic],
    settings: BuildSettings,
    language: str,
) -> Entries:
    """Each value's phrases, nearest first: all within the radius, and some beyond."""
    wordnet = wordnet_for(language)
    conflicts = {topic.name: Conflicts(topic, language, wordnet) for topic in topics}
    unit = VectorSpace(source.space.words, unit_length(source.space.matrix))
    variants = {
        (topic.name, target): _variants(target, unit, conflicts[topic.name], language)
        for topic in topics
        for target in topic.targets
    }
    equivalents = [(target.words, key) for (_, target), keys in variants.items() for key in keys]
    space = fit_for_dictionary(source, topics, equivalents, settings, language)
    return {
        topic.name: dict(
            _slot_entries(
                space,
                conflicts[topic.name],
                [variants[topic.name, target] for target in topic.targets],
                settings,
            )
        )
        for topic in topics
    }


def _variants(target: Target, space: VectorSpace, conflicts: Conflicts, language: str) -> Variants:
    found = dict.fromkeys(spelling_variants(target.words, space), "spelling")
    found |= dict.fromkeys([target.words, *written_forms(target.words, language)], "written")
    return {key: source for key, source in found.items() if not conflicts.reason(key, target)}


def _vectors(space: VectorSpace, keys: Sequence[str]) -> Matrix:
    rows = np.array([space.index.get(key, -1) for key in keys], np.intp)
    return np.where(rows[:, None] >= 0, space.matrix[rows], np.float32(0))


def _slot_entries(
    space: FittedSpace, conflicts: Conflicts, variants: list[Variants], settings: BuildSettings
) -> Iterator[tuple[str, tuple[Entry, ...]]]:
    topic, fitted = conflicts.topic, space.fitted
    values = _vectors(fitted, [target.words for target in topic.targets])
    territories = _territories(space, values) if topic.kind != "names" else {}
    for number, target in enumerate(topic.targets):
        sources = {key: [source] for key, source in variants[number].items()}
        if values[number].any() and not target.is_code:
            for key in _neighbours(territories.get(number, []), target, conflicts, settings):
                sources.setdefault(key, []).insert(0, "vectors")
        vectors = _vectors(fitted, list(sources))
        unseen = [row for row, key in enumerate(sources) if key not in fitted.index]
        vectors[unseen] = values[number]
        closest, _ = nearest(vectors, values, 2)
        entries = []
        for key, vector, rivals in zip(sources, vectors, closest.tolist(), strict=True):
            # Another way to write the value is the value, wherever its vector may lie.
            is_measured = "written" not in sources[key] and vector.any() and values[number].any()
            rival = next((topic.targets[n].value for n in rivals if n != number), None)
            entries.append(
                Entry(
                    phrase=key,
                    status="suggested",
                    sources=tuple(sources[key]),
                    distance=_distance(vector @ values[number]) if is_measured else 0.0,
                    rival=rival if is_measured and topic.kind == "categorical" else None,
                    reviewed=False,
                )
            )
        yield target.value, tuple(sorted(entries, key=lambda e: (e.distance or 0, e.phrase)))


def _distance(cosine: float) -> float:
    return round(max(0.0, 1 - float(cosine)), 3)


def _territories(space: FittedSpace, values: Matrix) -> dict[int, list[tuple[str, float]]]:
    """The vocabulary divided among the values that have vectors: each word to its nearest."""
    covered = np.flatnonzero(values.any(axis=1))
    territories: dict[int, list[tuple[str, float]]] = {int(number): [] for number in covered}
    if len(covered):
        closest, cosines = nearest(space.fitted.matrix[: space.offered], values[covered], 1)
        order = np.argsort(-cosines[:, 0], kind="stable")
        owners, distances = covered[closest[order, 0]].tolist(), (1 - cosines[order, 0]).tolist()
        for row, owner, distance in zip(order.tolist(), owners, distances, strict=True):
            territories[owner].append((space.fitted.words[row], distance))
    return territories


def _neighbours(
    territory: list[tuple[str, float]],
    target: Target,
    conflicts: Conflicts,
    settings: BuildSettings,
) -> Iterator[str]:
    count, enough = 0, 2 * settings.entries + len(target.accepted)
    for key, distance in territory:
        if count >= enough and round(distance, 3) > (settings.radius or 0):
            return
        is_fragment = contains(target.words, key)
        if key not in target.rejected and not (
            is_fragment or conflicts.reason(key, target) or conflicts.changes_number(key, target)
        ):
            count += 1
            yield key
