"""Inflections and derived forms that really occur: "moderately", but not "dentals".

Whether a form still means the value is left to the judge. "burgers" does, and "gases" does not.
"""

from collections.abc import Iterator

from dstdict.building.candidates.inflecting import forms_of
from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.building.senses.wordnet_senses import parts_of_speech
from dstdict.lexicon.frequency import is_in_use, zipf
from dstdict.lexicon.inflections import inflected_forms, lemmas, other_numbers
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.lexicon.wordnet import WordNet

_OFTEN = 0.25

_PREPOSITIONS = frozenset(["of", "for", "in", "on", "to", "with", "at"])
_ENDINGS = ("ly", "ely", "ily", "ally", "al", "ern", "ish", "ian", "an", "n", "ic")
_FEATURES = {
    "n": Feature.NOUN_INFLECTION,
    "v": Feature.VERB_INFLECTION,
    "a": Feature.ADJECTIVE_INFLECTION,
}


def offers(request: Request) -> Iterator[Offer]:
    for value in (value for value in request.values if not value.is_code):
        if request.is_english:
            yield from _inflected(request, value)
            yield from _derived(request, value)
        else:
            yield from forms_of(value, request.slot, request.language)


def _inflected(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Inflect the value's head as a noun, and its first word as a verb or an adjective."""
    words = value.words.split()
    # The head stands before the first preposition, as in "bottle of water", or else last.
    head = next((i - 1 for i, w in enumerate(words) if i and w in _PREPOSITIONS), len(words) - 1)
    shares = _parts_of_speech(request, value, head)
    for pos, at in (("n", head), ("v", 0), ("a", 0)):
        word = words[at]
        for form in _forms(word, pos) if pos != "a" or len(words) == 1 else ():
            phrase = " ".join([*words[:at], form, *words[at + 1 :]])
            features = {
                _FEATURES[pos]: 1,
                Feature.INFLECTION_IN_SENSE: shares.get(pos, 0),
                Feature.INFLECTION_SHORTER: len(form) < len(word),
                Feature.INFLECTION_RARER: zipf(word, "en") - zipf(form, "en"),
            }
            if pos == "v" and _is_another_tense(request, value, word, form):
                features[Feature.WRITTEN] = 1
            yield Offer(value, phrase, features)


def _parts_of_speech(request: Request, value: SpokenValue, head: int) -> dict[str, float]:
    """Return how likely the value is to be of each part of speech."""
    words = value.words.split()
    if readings := request.readings(value):
        # A compound with the slot, such as "checking account", says nothing of the value's forms.
        own = [r for r in readings if r.sense.word.count(" ") <= len(words) - 1]
        total = sum(reading.weight for reading in own)
        return {pos: total * share for pos, share in parts_of_speech(own).items()}
    possible = {pos for _, pos in lemmas(words[head])} or {"n"}
    if len(words) > 1:  # A phrase that starts like a verb may be either.
        starts_with_verb = lemmas(words[0]) == [(words[0], "v")] or words[1] in _PREPOSITIONS
        possible = {"n", "v"} if starts_with_verb else possible & {"n"}
    return dict.fromkeys(possible, 1 / max(1, len(possible)))


def _is_another_tense(request: Request, value: SpokenValue, word: str, form: str) -> bool:
    """True for "broke", which says the fault `broken` in another tense."""
    return bool(
        word.endswith("n")
        and request.wordnet
        and {word, form}.isdisjoint(_lemmas_of(word))
        and _is_a_change(word, request.wordnet) >= _OFTEN
        and not _is_among_things(request, value)
    )


def _lemmas_of(verb: str) -> list[str]:
    return [lemma for lemma, pos in lemmas(verb) if pos == "v"]


def _is_a_change(verb: str, wordnet: WordNet) -> float:
    """Return the share of a verb's use in which something changes, as a thing that breaks does."""
    senses = [sense for lemma in _lemmas_of(verb)[:1] for sense in wordnet.senses(lemma)]
    return sum(sense.share for sense in senses if wordnet.synset(sense.synset).is_change)


def _is_among_things(request: Request, value: SpokenValue) -> bool:
    """True for `frozen` among a shop's departments, and false among a computer's faults."""
    others = (request.readings(other) for other in request.slot.values if other is not value)
    return sum(parts_of_speech(readings)["n"] - 0.5 for readings in others if readings) > 0


def _forms(word: str, pos: str) -> list[str]:
    if pos == "n":
        forms = other_numbers(word)
    else:
        bases = [lemma for lemma, its_pos in lemmas(word) if its_pos == pos]
        forms = [form for base in bases for form in (base, *inflected_forms(base, pos))]
    return [form for form in dict.fromkeys(forms) if form != word and is_in_use(form, "en")]


def _derived(request: Request, value: SpokenValue) -> Iterator[Offer]:
    """Offer what WordNet derives from the value, and the words that a usual ending makes of it."""
    word, wordnet = value.words, request.wordnet
    for reading in request.readings(value):
        for other in (*reading.sense.derivations, *reading.sense.pertainyms):
            if is_in_use(other, "en") and reading.is_possible:
                yield Offer(value, other, {Feature.DERIVED: reading.weight})
    if not wordnet or " " in word:
        return
    stem = word.removesuffix("e").removesuffix("y")
    for ending in _ENDINGS:
        if is_in_use(stem + ending, "en") and (senses := wordnet.senses(stem + ending)):
            is_related = any(word in (*s.pertainyms, *s.derivations) for s in senses)
            feature = Feature.ADVERB if ending.endswith("ly") else Feature.ADJECTIVE
            yield Offer(value, stem + ending, {feature: 1 if is_related else 0.5})
