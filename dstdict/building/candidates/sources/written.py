"""Other ways to write a value ("center" for `centre`, "three" for `3`), and its initials."""

from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.written_forms import written_forms

_INITIALS_IN_USE = 3.0  # Zipf frequency; rarer initials are ones that nobody types
_TELLING_INITIALS = 3  # letters; two could stand for many things, so they count for less


def offers(request: Request) -> Iterator[Offer]:
    language = request.language
    for value in request.values:
        for form in (value.words, *written_forms(value.words, language, request.wordnet)):
            yield Offer(value, form, {Feature.WRITTEN: 1})
        words = [word for word in value.words.split() if not is_function_word(word, language)]
        initials = "".join(word[0] for word in words)
        is_usual = zipf(initials, language) >= _INITIALS_IN_USE
        if len(words) > 1 and initials.isalpha() and is_usual and request.slot.kind != "names":
            yield Offer(value, initials, {Feature.INITIALS: min(1, len(words) / _TELLING_INITIALS)})
