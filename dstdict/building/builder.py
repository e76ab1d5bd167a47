"""A build, from settings to proposals. Proposals are cached, and `select` finishes the job."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from dstdict.building.selection import bare_dictionary, decisions_in
from dstdict.building.settings import BuildSettings
from dstdict.building.sources.chat import Chat
from dstdict.building.sources.lists import BySlot, read_candidates
from dstdict.building.space import open_embedder
from dstdict.building.teaching import taught
from dstdict.building.topics import Topic, topics_of
from dstdict.errors import InputError
from dstdict.lexicon.constraints import constraint_inputs, warn_without_wordnet
from dstdict.lexicon.pair_files import read_pairs
from dstdict.model.dictionary import Dictionary, Provenance
from dstdict.model.ontology import Ontology
from dstdict.storage.cache import cached, code_fingerprint, fingerprint
from dstdict.storage.files import digest
from dstdict.vectors.embedders import Embedder, is_encoder

# Chosen by reading the results on several ontologies: see docs/methods.md.
_RADIUS = {"file": 0.15, "english encoder": 0.2, "other encoder": 0.1}
_THRESHOLD = {"file": 0.05, "english encoder": 0.05, "other encoder": 0.4}


def with_defaults(settings: BuildSettings, language: str) -> BuildSettings:
    """Fill in the settings whose defaults depend on the language and the vectors."""
    vectors = settings.vectors_for(language)
    encoder = "english encoder" if language == "en" else "other encoder"
    filled: dict[str, Any] = {"vectors": vectors, "radius": None, "threshold": None}
    defaults = _RADIUS if settings.method == "radius" else _THRESHOLD
    default = defaults[encoder if is_encoder(vectors) else "file"]
    given = getattr(settings, settings.cut_off)
    filled[settings.cut_off] = default if given is None else given
    return settings.model_copy(update=filled)


def propose(
    ontology: Ontology,
    settings: BuildSettings,
    earlier: Iterable[Dictionary] = (),
    device: str = "cpu",
) -> Dictionary:
    """Every value's candidates, best first, before any is accepted by a cut-off."""
    language, topics = ontology.base_language, taught_topics(ontology, settings, earlier)
    decided = [
        (topic.name, topic.tastes, [(t.accepted, t.rejected) for t in topic.targets])
        for topic in topics
        if topic.tastes
    ]
    warn_without_wordnet(language)
    lists = _lists(ontology, topics, settings)
    source = open_embedder(settings, language, device)
    files = {"vocabulary": settings.vocabulary, "utterances": settings.utterances}
    inputs = {
        "ontology": fingerprint(ontology.model_dump_json(exclude_defaults=True)),
        **constraint_inputs(settings.constraints, language),
        **{name: digest(path) for name, path in files.items() if path},
        **{name: fingerprint(listed) for name, listed in lists.items()},
        **({"decisions": fingerprint(decided)} if decided else {}),
        "vectors": source.fingerprint,
    }
    # The threshold only selects, so one set of proposals serves them all.
    recorded = settings.model_copy(update={"threshold": None}).recorded()
    provenance = Provenance(dstdict=version("dstdict"), settings=recorded, inputs=inputs)

    def make() -> Dictionary:
        from dstdict.building.proposing import propose_by_rank
        from dstdict.building.radius import propose_by_radius

        for path in (*settings.constraints.synonyms, *settings.constraints.antonyms):
            read_pairs(path)  # so that a bad one is refused before any vectors load
        bare = bare_dictionary(ontology)
        if settings.method == "radius":
            slots = propose_by_radius(source, topics, settings, language)
            phrases = bare.slot_phrases
        else:
            slots, phrases = propose_by_rank(source, topics, lists, settings, language)
        built_with = provenance.model_copy(update={"uncovered": _uncovered(source, topics)})
        parts = {"built_with": built_with, "slots": slots, "slot_phrases": phrases}
        return bare.model_copy(update=parts)

    key = provenance.model_dump(), code_fingerprint()
    return cached(
        "proposals",
        key,
        make,
        lambda d: d.model_dump_json().encode(),
        Dictionary.model_validate_json,
    )


def taught_topics(
    ontology: Ontology, settings: BuildSettings, earlier: Iterable[Dictionary]
) -> list[Topic]:
    """The radius method has no scores to lower, so there rejected phrases repel."""
    decided, repel = decisions_in(earlier), settings.method == "radius"
    return [taught(topic, decided.get(topic.name, {}), repel) for topic in topics_of(ontology)]


def _lists(ontology: Ontology, topics: list[Topic], settings: BuildSettings) -> dict[str, BySlot]:
    """Lists from outside, by the name of their source."""
    if settings.method == "radius" and (
        settings.candidates or settings.utterances or settings.chat
    ):
        problem = "the radius method takes no candidates, utterances or chat model"
        raise InputError(problem, "Use --method ranked.")
    lists = {}
    if settings.candidates:
        lists["candidates"] = read_candidates(settings.candidates, ontology)
    if settings.chat:
        lists["chat"] = Chat(settings.chat, ontology.language).lists(topics)
    return lists


def _uncovered(source: Embedder, topics: list[Topic]) -> dict[str, tuple[str, ...]]:
    if source.kind == "encoder":
        return {}
    missing = {
        topic.name: tuple(t.value for t in topic.targets if not source.embed([t.words]).any())
        for topic in topics
    }
    return {name: values for name, values in missing.items() if values}
