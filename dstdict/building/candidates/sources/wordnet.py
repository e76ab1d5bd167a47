"""WordNet's words for the senses that a value has in its slot, and for the senses next to those."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.senses.wordnet_senses import Reading
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.inflections import other_numbers
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.lexicon.wordnet import WordNet

_IN_USE = 2.3  # Zipf frequency; WordNet has many words that no user would say
_MOST_WORDS = 8  # for each relation, as a broad sense has hundreds of narrower ones
# These adjust a word's Zipf frequency when the words of one relation compete.
_USUAL_SENSE_BONUS = 2  # A common word is of little use if it seldom has this sense.
_PHRASE_PENALTY = 2  # A phrase's frequency is guessed from its words, and comes out too high.


def offers(request: Request) -> Iterator[Offer]:
    for value in request.values:
        for reading in request.readings(value):
            if request.wordnet and reading.is_possible and not value.is_code:
                yield from _synonyms(value, reading, request.wordnet)
                if reading is request.readings(value)[0]:  # Relatives are a step further off.
                    yield from _relatives(value, reading, request.wordnet)


def _synonyms(value: SpokenValue, reading: Reading, wordnet: WordNet) -> Iterator[Offer]:
    """Offer the other words of the sense, and their plurals too if the value is a plural."""
    is_noun, weight = reading.synset.pos == "n", reading.weight
    is_plural = is_noun and value.words.endswith("s") and not reading.sense.word.endswith("s")
    for word, share in _commonest_words([reading.synset.number], wordnet):
        features = {
            Feature.SYNONYM: weight,
            Feature.SYNONYM_BOTH_WAYS: weight * share,
            Feature.USUAL_SENSE: share,
        }
        plurals = other_numbers(word) if is_plural and " " not in word else []
        for form in (word, *plurals):
            yield Offer(value, form, features)


def _relatives(value: SpokenValue, reading: Reading, wordnet: WordNet) -> Iterator[Offer]:
    synset, weight = reading.synset, reading.weight
    for numbers, relation, both_ways in (
        (synset.similar, Feature.SIMILAR, Feature.SIMILAR_BOTH_WAYS),
        (synset.hyponyms, Feature.NARROWER, Feature.NARROWER_BOTH_WAYS),
        (synset.hypernyms, Feature.BROADER, Feature.BROADER_BOTH_WAYS),
    ):
        for word, share in _commonest_words(numbers, wordnet):
            features = {relation: weight, both_ways: weight * share, Feature.USUAL_SENSE: share}
            yield Offer(value, word, features)


def _commonest_words(numbers: list[int], wordnet: WordNet) -> list[tuple[str, float]]:
    """List the commonest words of some synsets, each with the share of its use in that sense."""

    def commonness(found: tuple[str, float]) -> float:
        word, share = found
        return zipf(word, "en") + _USUAL_SENSE_BONUS * share - _PHRASE_PENALTY * (" " in word)

    words = [
        (word, wordnet.share(word, number))
        for number in numbers
        for word in wordnet.synset(number).words
        if not word.isupper() and zipf(word, "en") >= _IN_USE
    ]
    return sorted(words, key=commonness, reverse=True)[:_MOST_WORDS]
