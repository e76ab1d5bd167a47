"""Running a build's method, or taking its proposals from the cache, and recording its inputs."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from typing import Any

from dstdict.building.inputs.chat import Chat
from dstdict.building.inputs.lists import BySlot, read_candidates
from dstdict.building.inputs.reviews import taught_slots
from dstdict.building.rules.other_slots import doubt_other_slots_values
from dstdict.building.settings import BuildSettings
from dstdict.errors import InputError
from dstdict.lexicon.constraints import constraint_inputs, warn_without_wordnet
from dstdict.lexicon.pair_files import read_pairs
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.lexicon.wrong_language import warn_of_wrong_language
from dstdict.model.dictionary import Dictionary, Provenance, bare_dictionary
from dstdict.model.ontology import Ontology
from dstdict.progress import track
from dstdict.storage.cache import cached, code_fingerprint, fingerprint
from dstdict.storage.files import digest
from dstdict.vectors.embedders import Embedder, open_embedder

BySource = dict[str, BySlot]
"""The lists that the user brought, by the name of their candidate source."""


def propose(
    ontology: Ontology,
    settings: BuildSettings,
    earlier: Iterable[Dictionary] = (),
    device: str = "cpu",
) -> Dictionary:
    """Return every value's entries, best first, before a cut-off has accepted any."""
    language, slots = ontology.base_language, taught_slots(ontology, settings, earlier)
    warn_without_wordnet(language)
    warn_of_wrong_language(slots, language)
    lists = _lists(ontology, slots, settings)
    embedder = open_embedder(settings, language, device)
    provenance = _provenance(ontology, slots, lists, embedder, settings)

    def make() -> Dictionary:
        for path in (*settings.constraints.synonyms, *settings.constraints.antonyms):
            read_pairs(path)  # A bad file is refused here, before any vectors load.
        bare = bare_dictionary(ontology)
        if settings.method == "radius":
            from dstdict.building.radius import propose_by_radius

            parts: dict[str, Any] = {
                "slots": propose_by_radius(embedder, slots, settings, language)
            }
        else:
            parts = _by_rank(slots, lists, embedder, settings, language, provenance)
        built_with = provenance.model_copy(update={"uncovered": _uncovered(embedder, slots)})
        return bare.model_copy(update={"built_with": built_with, **parts})

    return cached(
        "proposals",
        (provenance.model_dump(), code_fingerprint()),
        make,
        lambda proposals: proposals.model_dump_json().encode(),
        Dictionary.model_validate_json,
    )


def _by_rank(
    slots: list[SpokenSlot],
    lists: BySource,
    embedder: Embedder,
    settings: BuildSettings,
    language: str,
    provenance: Provenance,
) -> dict[str, Any]:
    """Each slot is built and cached by itself, so an edit costs only its slot."""
    # The stages are imported here, so that a build which finds its proposals cached starts sooner.
    from dstdict.building.pipeline import propose_by_rank
    from dstdict.building.resources import open_resources
    from dstdict.building.scoring.networks import shipped_networks
    from dstdict.building.slot_phrases import SlotProposals, slot_phrases

    resources = open_resources(embedder, settings, language, lists)
    networks = shipped_networks(resources.vectors.profile)
    shared = provenance.model_dump(exclude={"inputs": {"ontology", "decisions"}})
    found = {
        slot: cached(
            "slots",
            (json.dumps(asdict(slot), default=sorted), language, shared, code_fingerprint()),
            partial(propose_by_rank, slot, resources, networks, settings.entries),
            lambda proposals: proposals.model_dump_json().encode(),
            SlotProposals.model_validate_json,
        )
        for slot in track(slots, "Building slots")
    }
    entries = doubt_other_slots_values({slot: one.entries for slot, one in found.items()})
    names = {slot: list(one.names) for slot, one in found.items()}
    return {
        "slots": entries,
        "slot_phrases": slot_phrases(names, entries, language),
        "everyday": {slot.name: one.everyday for slot, one in found.items() if one.everyday},
    }


def _lists(ontology: Ontology, slots: Sequence[SpokenSlot], settings: BuildSettings) -> BySource:
    if settings.method == "radius" and (
        settings.candidates or settings.utterances or settings.chat
    ):
        problem = "the radius method takes no candidates, utterances or chat model"
        raise InputError(problem, "Use --method ranked.")
    lists = {}
    if settings.candidates:
        lists["candidates"] = read_candidates(settings.candidates, ontology)
    if settings.chat:
        lists["chat"] = Chat(settings.chat, ontology.language).lists(slots)
    return lists


def _provenance(
    ontology: Ontology,
    slots: Sequence[SpokenSlot],
    lists: BySource,
    embedder: Embedder,
    settings: BuildSettings,
) -> Provenance:
    """Record all that the proposals depend on. With the code's hash, it is their cache key."""
    files = {"vocabulary": settings.vocabulary, "utterances": settings.utterances}
    decided = [
        (slot.name, slot.tastes, [(value.accepted, value.rejected) for value in slot.values])
        for slot in slots
        if slot.tastes
    ]
    inputs = {
        "ontology": fingerprint(ontology.model_dump_json(exclude_defaults=True)),
        **constraint_inputs(settings.constraints, ontology.base_language),
        **{name: digest(path) for name, path in files.items() if path},
        **{name: fingerprint(listed) for name, listed in lists.items()},
        **({"decisions": fingerprint(decided)} if decided else {}),
        "vectors": embedder.fingerprint,
    }
    # The threshold is applied later, so one set of proposals serves every threshold.
    recorded = settings.model_copy(update={"threshold": None}).recorded()
    return Provenance(dstdict=version("dstdict"), settings=recorded, inputs=inputs)


def _uncovered(embedder: Embedder, slots: Sequence[SpokenSlot]) -> dict[str, tuple[str, ...]]:
    """Return the values that a vector file has no vector for, by slot."""
    if embedder.kind == "encoder":
        return {}
    missing = {
        slot.name: tuple(v.name for v in slot.values if not embedder.embed([v.words]).any())
        for slot in slots
    }
    return {name: values for name, values in missing.items() if values}
