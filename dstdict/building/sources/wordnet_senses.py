"""WordNet's words for the senses that the slot and the siblings select, and for those nearby."""

from collections.abc import Iterator, Sequence

from dstdict.building.offers import Offer
from dstdict.building.senses import Reading
from dstdict.building.slot_context import SlotContext
from dstdict.building.topics import Target
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.inflections import other_numbers
from dstdict.lexicon.wordnet import WordNet

_LEAST_WEIGHT = 0.03
_LEAST_WEIGHT_FOR_RELATIVES = 0.15
_IN_USE = 2.3  # Zipf frequency
_MOST_RELATIVES = 8


def offers(slot: SlotContext, targets: Sequence[Target]) -> Iterator[tuple[Target, Offer]]:
    for target in targets:
        for reading in slot.readings(target):
            if slot.wordnet and reading.weight >= _LEAST_WEIGHT and not target.is_code:
                yield from ((target, o) for o in _around(reading, target, slot.wordnet))


def _around(reading: Reading, target: Target, wordnet: WordNet) -> Iterator[Offer]:
    synset, weight = reading.synset, reading.weight
    is_plural = (
        synset.pos == "n" and target.words.endswith("s") and not reading.sense.word.endswith("s")
    )
    relations = {"synonym": [synset.number]}
    if weight >= _LEAST_WEIGHT_FOR_RELATIVES:
        relations |= {
            "similar": synset.similar,
            "narrower": synset.hyponyms,
            "broader": synset.hypernyms,
        }
    for relation, numbers in relations.items():
        found = [
            (word, wordnet.share(word, number))
            for number in numbers
            for word in wordnet.synset(number).words
            if not word.isupper() and zipf(word, "en") >= _IN_USE
        ]
        # A word is of use if it is common in this sense; a phrase's frequency is only guessed.
        found.sort(key=lambda pair: -(zipf(pair[0], "en") + 2 * pair[1] - 2 * (" " in pair[0])))
        for word, share in found[:_MOST_RELATIVES]:
            clues = {
                relation: weight,
                f"{relation} both ways": weight * share,
                "usual sense": share,
            }
            yield Offer(word, clues)
            if relation == "synonym" and synset.pos == "n" and " " not in word:
                for form in other_numbers(word) if is_plural else []:
                    yield Offer(form, clues)
