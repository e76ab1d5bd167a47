"""Inflections and derived forms that really occur: "moderately", but not "dentals"."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from dstdict.building.candidates.inflecting import inflect
from dstdict.building.candidates.offers import NO_EVIDENCE, SURE_FORM, Evidence, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature, by_rank
from dstdict.building.senses.wordnet_senses import parts_of_speech
from dstdict.lexicon.accents import accents_put_back
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers
from dstdict.lexicon.misspellings import as_meant
from dstdict.lexicon.spoken_slots import SpokenValue

_IN_USE = 2.0  # Zipf frequency; the inflection tables also have forms that nobody uses
# A form is not sure if its Zipf frequency is this far below its word's, since few people say it.
_RARER_BY = {"n": 2.0, "v": 1.2, "a": 1.3}
_RARER_AS_MASS = 1.0  # The limit is stricter in a phrase, whose noun is often a mass noun.
_SURE_PART_OF_SPEECH = 0.6  # "fasting" is not sure for the speed `fast`, which is hardly a verb.
# A phrase that WordNet lacks and that starts like a verb may be either, so neither form is sure.
_VERB_OR_NOUN = {"n": 0.4, "v": 0.5}
_LEAST_WEIGHT = 0.02  # A less likely sense is not the slot's, so its derived words are not either.

_STRONG_PARTICIPLE = ("en", "wn", "rn")
_PREPOSITIONS = frozenset(["of", "for", "in", "on", "to", "with", "at"])
_ENDINGS = ("ly", "ely", "ily", "ally", "al", "ern", "ish", "ian", "an", "n", "ic")
_FEATURES = {
    "n": Feature.NOUN_INFLECTION,
    "v": Feature.VERB_INFLECTION,
    "a": Feature.ADJECTIVE_INFLECTION,
}


def offers(request: Request) -> Iterator[Offer]:
    if not request.is_english:
        yield from _in_other_languages(request)
        return
    for value in request.values:
        if not value.is_code:
            yield from _inflected(request, value)
            yield from _derived(request, value)
            yield from _as_an_event(value)


def _inflected(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Inflect the value's head as a noun, and its first word as a verb or an adjective."""
    words, wordnet = value.words.split(), request.wordnet
    # The head stands before the first preposition, as in "bottle of water", or else last.
    head = next((i - 1 for i, w in enumerate(words) if i and w in _PREPOSITIONS), len(words) - 1)
    shares = _parts_of_speech(request, value, head)
    for pos, at in (("n", head), ("v", 0), ("a", 0)):
        word, share = words[at], shares.get(pos, 0)
        if pos == "a" and len(words) > 1:
            continue
        for form in _forms(word, pos):
            phrase = " ".join([*words[:at], form, *words[at + 1 :]])
            rarity, is_shorter = zipf(word, "en") - zipf(form, "en"), len(form) < len(word)
            # "glasses" and "cooler" are words in their own right.
            is_own_word = bool(wordnet and len(form) > len(word) and wordnet.senses(phrase))
            is_sure = (
                share >= _SURE_PART_OF_SPEECH
                and rarity <= _RARER_BY[pos]
                and (pos == "v" or not is_own_word)
                and (_is_counted(request, words, at, rarity) if pos == "n" else not is_shorter)
            )
            features = {
                _FEATURES[pos]: 1,
                Feature.INFLECTION_IN_SENSE: share,
                Feature.INFLECTION_SHORTER: is_shorter,
                Feature.SURE: is_sure,
            }
            evidence = Evidence(is_sure=is_sure, is_inflection=True, inflection_sense=share)
            yield Offer(value, phrase, features, evidence)


def _as_an_event(value: SpokenValue) -> Iterator[Offer]:
    """Tell a state as what happened: "it broke" and "it keeps breaking" for `broken`.

    Only a strong participle is so plainly a verb's result. `used` and `advanced` are not, and the
    bare verb is often a noun too: "a break".
    """
    word = value.words
    verbs = [lemma for lemma, pos in lemmas(word) if pos == "v" and lemma != word]
    for verb in verbs if word.endswith(_STRONG_PARTICIPLE) else ():
        for form in inflected_forms(verb, "v"):
            if form != word and not form.endswith("s") and zipf(form, "en") >= _IN_USE:
                features = {Feature.VERB_INFLECTION: 1, Feature.SURE: 1}
                yield Offer(value, form, features, SURE_FORM)


def _parts_of_speech(request: Request, value: SpokenValue, head: int) -> dict[str, float]:
    """Return how likely the value is to be of each part of speech."""
    words = value.words.split()
    if readings := request.readings(value):
        # A compound with the slot, such as "checking account", says nothing of the value's forms.
        own = [r for r in readings if r.sense.word.count(" ") <= len(words) - 1]
        total = sum(reading.weight for reading in own)
        return {pos: total * share for pos, share in parts_of_speech(own).items()}
    possible = {pos for _, pos in lemmas(words[head])} or {"n"}
    if len(words) > 1:
        starts_with_verb = lemmas(words[0]) == [(words[0], "v")] or words[1] in _PREPOSITIONS
        return _VERB_OR_NOUN if starts_with_verb else {"n": float("n" in possible)}
    return dict.fromkeys(possible, 1 / len(possible))


def _is_counted(request: Request, words: list[str], head: int, rarity: float) -> bool:
    """True if the value names things that are counted, so that its plural means the same.

    That is not so of `greek` (food), `business` (class), `general waste` or `changed my mind`.
    """
    if f"{' '.join(words)} {request.slot.head}" in request.phrasebook:
        return False
    if len(words) > 1:
        is_clause = {pos for _, pos in lemmas(words[0])} == {"v"} and not words[0].endswith("ed")
        has_determiner = any(is_function_word(word, "en") for word in words[:head])
        return rarity <= _RARER_AS_MASS and not (is_clause or has_determiner)
    if (wordnet := request.wordnet) is None:
        return True
    senses = wordnet.senses(words[0])
    return not any(s.pertainyms for s in senses if wordnet.synset(s.synset).pos == "a")


def _forms(word: str, pos: str) -> list[str]:
    if pos == "n":
        forms = other_numbers(word)
    else:
        bases = [lemma for lemma, its_pos in lemmas(word) if its_pos == pos]
        forms = [form for base in bases for form in (base, *inflected_forms(base, pos))]
    return [form for form in dict.fromkeys(forms) if form != word and zipf(form, "en") >= _IN_USE]


def _derived(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Offer what WordNet derives from the value, and the words that a usual ending makes of it."""
    word, wordnet = value.words, request.wordnet
    for reading in request.readings(value):
        for other in (*reading.sense.derivations, *reading.sense.pertainyms):
            if zipf(other, "en") >= _IN_USE and reading.weight > _LEAST_WEIGHT:
                yield Offer(value, other, {Feature.DERIVED: reading.weight})
    if not wordnet or " " in word:
        return
    stem = word.removesuffix("e").removesuffix("y")
    for ending in _ENDINGS:
        if (senses := wordnet.senses(stem + ending)) and zipf(stem + ending, "en") >= _IN_USE:
            is_related = any(word in (*s.pertainyms, *s.derivations) for s in senses)
            is_adverb = ending.endswith("ly")
            features = {
                Feature.ADVERB if is_adverb else Feature.ADJECTIVE: 1 if is_related else 0.5
            }
            evidence = Evidence(is_equivalent=is_adverb and is_related)
            yield Offer(value, stem + ending, features, evidence)


def _in_other_languages(request: Request) -> Iterator[Offer]:
    """Offer the forms that simplemma or a regular ending gives: "günstiges", "ouvertes"."""
    for value in (value for value in request.values if not value.is_code):
        key = as_meant(accents_put_back(value.words, request.language), request.language)
        if key != value.words:
            yield Offer(value, key, {Feature.SPELLING: 1, Feature.SURE: 1}, SURE_FORM)
        forms = inflect(key, request.language, request.vectors)
        siblings = request.slot.value_keys.intersection(f.phrase for f in forms) - {value.words}
        for rank, (phrase, is_sure, _) in enumerate(forms):
            # Beside the sibling `hija`, "hijas" is no form of `hijo`.
            if all(OSA.distance(phrase, key) <= OSA.distance(phrase, s) for s in siblings):
                features = {Feature.SAME_STEM: by_rank(rank), Feature.SURE: is_sure}
                yield Offer(value, phrase, features, SURE_FORM if is_sure else NO_EVIDENCE)
