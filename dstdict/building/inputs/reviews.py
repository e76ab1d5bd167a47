"""The decisions in earlier dictionaries, and the slots as those decisions have taught them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from dstdict.building.settings import BuildSettings
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue, spoken_slots
from dstdict.model.dictionary import Dictionary, Entry
from dstdict.model.history import decisions_in
from dstdict.model.ontology import Ontology
from dstdict.model.phrases import phrase_key

Decided = Mapping[str, Sequence[Entry]]
"""A slot's reviewed entries, by value."""

_PRIOR = 3  # A trait counts for half after this many decisions, so that one click sets no taste.


def taught_slots(
    ontology: Ontology, settings: BuildSettings, earlier: Iterable[Dictionary]
) -> list[SpokenSlot]:
    # The radius method has no scores to lower, so there a rejected phrase repels the value.
    decided, repel = decisions_in(earlier, ontology), settings.method == "radius"
    return [taught(slot, decided.get(slot.name, {}), repel) for slot in spoken_slots(ontology)]


def taught(slot: SpokenSlot, decided: Decided, repel: bool) -> SpokenSlot:
    """Make accepted phrases synonyms of their values and, if `repel`, rejected ones antonyms."""

    def teach(value: SpokenValue) -> SpokenValue:
        entries = decided.get(value.name, ())
        accepted = {entry.key for entry in entries if entry.status == "accepted"}
        rejected = {entry.key for entry in entries if entry.status == "rejected"} - accepted
        rejected.discard(value.words)
        own = (phrase for phrase in value.synonyms if phrase_key(phrase) not in rejected)
        return replace(
            value,
            synonyms=tuple(dict.fromkeys([*own, *sorted(accepted)])),
            accepted=tuple(sorted(accepted)),
            rejected=tuple(sorted(rejected)),
            repelled=tuple(sorted(rejected)) if repel else (),
        )

    return replace(slot, values=tuple(map(teach, slot.values)), tastes=_tastes(slot, decided))


def traits(key: str, sources: Iterable[str], value: SpokenValue) -> list[str]:
    """List what a reviewer may like in a phrase: its sources, length and frame, as "* food"."""
    frame = ["holds the value", key.replace(value.words, "*")] if value.words in key else []
    return [*sources, *frame, "several words" if " " in key else "one word"]


def _tastes(slot: SpokenSlot, decided: Decided) -> tuple[tuple[str, float], ...]:
    """Return, for each trait, how much more often than usual its phrases were accepted."""
    decisions = [
        (traits(entry.key, entry.sources, value), entry.status == "accepted")
        for value in slot.values
        for entry in decided.get(value.name, ())
    ]
    usual = sum(is_accepted for _, is_accepted in decisions) / max(1, len(decisions))
    surprises = defaultdict(list)
    for its_traits, is_accepted in decisions:
        for trait in its_traits:
            surprises[trait].append(is_accepted - usual)
    return tuple(sorted((t, sum(s) / (len(s) + _PRIOR)) for t, s in surprises.items()))
