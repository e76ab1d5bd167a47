"""Follow one phrase through every stage of a ranked build, and print what each made of it.

python eval/follow_phrase.py ontologies/restaurant.yaml expensive pricey

The stages see the ontology alone, without lists from `--candidates` or earlier decisions.
"""

import argparse
from collections.abc import Iterator

import dstdict
from dstdict.api.source import read_source
from dstdict.building.candidates.gathering import gather
from dstdict.building.features import Feature
from dstdict.building.pipeline import read_slot
from dstdict.building.resources import open_resources
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.measures import measure
from dstdict.building.scoring.networks import Networks, shipped_networks
from dstdict.building.scoring.scores import Scored, score
from dstdict.building.selection.contests import settle_contests, shortlist
from dstdict.building.settings import BuildSettings, with_defaults
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import SpokenValue, spoken_slots
from dstdict.model.phrases import phrase_key
from dstdict.model.reasons import Reason
from dstdict.vectors.embedders import open_embedder


def fitting(context: SlotContext, key: str) -> Iterator[str]:
    vectors = context.vectors
    raw = vectors.raw([key])
    before, after = vectors.values @ raw[0], vectors.fitted_values @ vectors.fitted([key], raw)[0]
    for value, *cosines in zip(context.slot.values, before, after, strict=True):
        yield f"1. cosine to {value.name}: {cosines[0]:.2f} before fitting, {cosines[1]:.2f} after"


def senses(context: SlotContext, value: SpokenValue) -> Iterator[str]:
    for reading in context.senses.readings(value)[:3]:
        yield f"2. WordNet sense, {reading.weight:.2f}: {reading.synset.gloss}"
    for match in context.senses.rows(value)[:3]:
        figures = f"likeness {match.likeness:.2f}, fit {match.fit:.2f}, weight {match.weight:.2f}"
        yield f"2. phrasebook row '{match.row.head}' in [{match.row.section.names[0]}]: {figures}"


def later_stages(
    context: SlotContext, networks: Networks, settings: BuildSettings, value: SpokenValue, key: str
) -> Iterator[str]:
    wording = SlotWording(context.slot, context.resources.language, context.resources.wordnet)
    shortlists, is_offered = {}, False
    for pool in gather(context):
        scored = score(pool, wording, networks, context)
        table = measure(pool, [one.verdict for one in scored], context).table
        shortlists[pool.value] = shortlist(pool.value, scored, settings.entries)
        for one, row in zip(scored, table, strict=True):
            if one.candidate.key != key:
                continue
            if pool.value is not value:
                yield f"   {pool.value.name} has it too: {one.score:.3f}, {verdict_on(one)}"
                continue
            is_offered = True
            features = (f"{name} {x:.2f}" for name, x in zip(Feature, row, strict=True) if x)
            yield f"3. one of {len(scored)} candidates, from {', '.join(one.candidate.sources)}"
            yield f"4. {verdict_on(one)}"
            yield f"5. features: {', '.join(features)}"
            yield f"5. the ranker's score: {one.score:.3f}"
            yield f"5. the judge's probability: {one.probability:.2f}"
    if not is_offered:
        yield f"3. No source offers it for {value.name}."
        return
    offered, rejected = settle_contests(shortlists)[value]
    for place, one in enumerate([*offered, *rejected], 1):
        if one.candidate.key == key:
            yield f"6. place {place}, with {one.score:.3f} after the contest: {verdict_on(one)}"
            return
    yield "6. It is neither on the shortlist nor among the few rejected candidates that are kept."


def verdict_on(one: Scored) -> str:
    def named(kind: str, reason: Reason | None) -> str:
        return f"{kind} {reason.code.name}: {reason.message}" if reason else ""

    return named("bar", one.verdict.bar) or named("doubt", one.verdict.doubt) or "no rule objects"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("source", "value", "phrase"):
        parser.add_argument(name)
    arguments = parser.parse_args()
    source = read_source(arguments.source, None, {"method": "ranked"})
    language, key = source.language, phrase_key(arguments.phrase)
    settings = with_defaults(source.recipe, language)
    slots = [slot for slot in spoken_slots(source.require_ontology()) if slot.kind != "names"]
    found = [(slot, v) for slot in slots for v in slot.values if v.name == arguments.value]
    if not found:
        parser.error(f"No slot that is ranked has the value '{arguments.value}'.")
    embedder = open_embedder(settings, language)
    resources = open_resources(embedder, settings, language)
    networks = shipped_networks(resources.vectors.profile)
    for slot, value in found:
        context = read_slot(slot, resources)
        print(f"'{key}' for {slot.name} > {value.name}")
        print(*fitting(context, key), *senses(context, value), sep="\n")
        print(*later_stages(context, networks, settings, value, key), sep="\n")
        built = dstdict.build(arguments.source, method="ranked").slots[slot.name][value.name]
        status = next((entry.status for entry in built if entry.key == key), "left out")
        print(f"In the dictionary, at the threshold {settings.threshold}: {status}")


if __name__ == "__main__":
    main()
