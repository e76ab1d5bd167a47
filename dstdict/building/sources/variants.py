"""Written variants and spelling variants, and a phrase's initials."""

from collections.abc import Iterator, Sequence

from dstdict.building.offers import Offer
from dstdict.building.slot_context import SlotContext
from dstdict.building.sources.spelling import spelling_variants
from dstdict.building.sources.written import written_forms
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word

_INITIALS_IN_USE = 3.0  # Zipf frequency


def written(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    for target in targets:
        for form in (target.words, *written_forms(target.words, slot.language)):
            yield target, Offer(form, {"written": 1, "sure": 1})
        words = [w for w in target.words.split() if not is_function_word(w, slot.language)]
        initials = "".join(word[0] for word in words)
        is_usual = zipf(initials, slot.language) >= _INITIALS_IN_USE
        if len(words) > 1 and initials.isalpha() and is_usual and slot.topic.kind != "names":
            yield target, Offer(initials, {"initials": min(1, len(words) / 3)})


def spelling(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    for target in targets:
        for variant in spelling_variants(target.words, slot.meanings.vocabulary):
            yield target, Offer(variant, {"spelling": 1})
