"""A build, from settings to proposals. Proposals are cached, and `select` finishes the job."""

import logging
from importlib.metadata import version
from typing import Any

from dstdict.building.selection import bare_dictionary
from dstdict.building.settings import BuildSettings
from dstdict.building.space import open_source
from dstdict.building.topics import topics_of
from dstdict.cache import cached, code_fingerprint, fingerprint
from dstdict.dictionary import Dictionary, Provenance
from dstdict.files import digest
from dstdict.lexicon.constraints import constraint_inputs, warn_without_wordnet
from dstdict.ontology import Ontology
from dstdict.vectors.sources import is_encoder

log = logging.getLogger(__name__)

# Chosen by reading the results on several ontologies: see docs/methods.md.
_RADIUS = {"file": 0.15, "english encoder": 0.2, "other encoder": 0.1}


def with_defaults(settings: BuildSettings, language: str) -> BuildSettings:
    """Fill in the settings whose defaults depend on the language and the vectors."""
    vectors = settings.vectors_for(language)
    encoder = "english encoder" if language == "en" else "other encoder"
    filled: dict[str, Any] = {"vectors": vectors}
    if settings.radius is None:
        filled["radius"] = _RADIUS[encoder if is_encoder(vectors) else "file"]
    return settings.model_copy(update=filled)


def propose(ontology: Ontology, settings: BuildSettings) -> Dictionary:
    """Every value's candidates, best first, before any is accepted by a cut-off."""
    language = ontology.base_language
    warn_without_wordnet(language)
    source = open_source(settings, language)
    inputs = {
        "ontology": fingerprint(ontology.model_dump_json(exclude_defaults=True)),
        **constraint_inputs(settings.constraints, language),
        **({"vocabulary": digest(settings.vocabulary)} if settings.vocabulary else {}),
        "vectors": source.fingerprint,
    }
    provenance = Provenance(dstdict=version("dstdict"), settings=settings.recorded(), inputs=inputs)

    def make() -> Dictionary:
        from dstdict.building.radius import propose_by_radius

        topics = topics_of(ontology)
        slots = propose_by_radius(source, topics, settings, language)
        uncovered = {
            topic.name: tuple(missing)
            for topic in topics
            if source.kind == "file"
            and (missing := [t.value for t in topic.targets if not source.embed([t.words]).any()])
        }
        return bare_dictionary(ontology).model_copy(
            update={
                "built_with": provenance.model_copy(update={"uncovered": uncovered}),
                "slots": {s: {v: tuple(e) for v, e in slots[s].items()} for s in slots},
            }
        )

    key = provenance.model_dump(), code_fingerprint(".")
    return cached(
        "proposals",
        key,
        make,
        lambda d: d.model_dump_json().encode(),
        Dictionary.model_validate_json,
    )
