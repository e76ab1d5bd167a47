"""WordNet's other words for the senses that a value has in its slot."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.senses.wordnet_senses import Reading
from dstdict.lexicon.frequency import is_in_use
from dstdict.lexicon.inflections import other_numbers
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.lexicon.wordnet import WordNet


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values:
        for reading in request.readings(value):
            if request.wordnet and reading.is_possible and not value.is_code:
                yield from _synonyms(value, reading, request.wordnet)


def _synonyms(value: SpokenValue, reading: Reading, wordnet: WordNet) -> Iterator[Offer]:
    """Offer the other words of the sense, and their plurals too if the value is a plural."""
    synset, weight = reading.synset, reading.weight
    is_plural = value.words.endswith("s") and not reading.sense.word.endswith("s")
    for word in synset.words:
        if not is_in_use(word, "en"):
            continue
        share = wordnet.share(word, synset.number)
        features = {
            Feature.SYNONYM: weight,
            Feature.SYNONYM_BOTH_WAYS: weight * share,
            Feature.USUAL_SENSE: share,
        }
        plurals = other_numbers(word) if is_plural and synset.pos == "n" else []
        for form in (word, *plurals):
            yield Offer(value, form, features)
