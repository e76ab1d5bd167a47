"""A ranked build across an ontology's slots: what they share, and each slot in turn."""

from collections.abc import Iterator

from threadpoolctl import threadpool_limits

from dstdict.building.logs import Logs, read_utterances
from dstdict.building.meanings import Meanings
from dstdict.building.ranked import propose_slot
from dstdict.building.ranker import Profile, shipped_ranker
from dstdict.building.settings import BuildSettings
from dstdict.building.slot_context import SlotContext
from dstdict.building.slot_phrases import slot_names, slot_phrases
from dstdict.building.sources.lists import BySlot
from dstdict.building.topics import Topic
from dstdict.lexicon.constraints import wordnet_for
from dstdict.model.dictionary import Entries
from dstdict.vectors.embedders import Embedder


def propose_by_rank(
    source: Embedder,
    topics: list[Topic],
    lists: dict[str, BySlot],
    settings: BuildSettings,
    language: str,
) -> tuple[Entries, Entries]:
    """The values' entries, and the slots' own phrases. `lists` are by the name of their source."""
    meanings = Meanings(source, settings, language)
    ranker = shipped_ranker(profile_of(meanings))
    slots, names = {}, {}
    each_slot = contexts(topics, meanings, lists, settings)  # a bad log is refused here, at once
    meanings.general  # noqa: B018 - the one large fit, while NumPy still has every core
    # From here on its idle threads would only spin, and starve the encoder's.
    with threadpool_limits(1, "blas"):
        for slot in each_slot:
            entries = propose_slot(slot, ranker, settings.entries)
            slots[slot.topic.name] = {value: tuple(found) for value, found in entries.items()}
            names[slot.topic] = slot_names(slot)
    return slots, slot_phrases(names, slots, language)


def profile_of(meanings: Meanings) -> Profile:
    return meanings.source.kind if meanings.language == "en" else "multilingual"


def contexts(
    topics: list[Topic], meanings: Meanings, lists: dict[str, BySlot], settings: BuildSettings
) -> Iterator[SlotContext]:
    language = meanings.language
    logs = Logs(read_utterances(settings.utterances), meanings) if settings.utterances else None

    def context(topic: Topic) -> SlotContext:
        own = {source: listed.get(topic.name, {}) for source, listed in lists.items()}
        return SlotContext(topic, meanings, wordnet_for(language), language == "en", logs, own)

    return map(context, topics)
