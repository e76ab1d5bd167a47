"""Other ways to write the same words: spellings, spacing, accents, numbers, units, short forms."""

import re
from collections.abc import Iterator

from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.numbers import number_forms, numbers_in, time_forms
from dstdict.lexicon.reading_aloud import two_words
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import without_accents

_MAX_WORDS = 8  # A longer value is a sentence, which nobody types word for word.
_IN_USE = 2.0  # Zipf frequency; a rarer spelling is a slip, and no way to write the word
_RARER_BY = (
    1.5  # A real variant is about as common as its word. A far rarer one is a name or a slip.
)
# A short or common word may part into two words by chance, as "moderate" does into "mode rate".
_SHORTEST_COMPOUND, _SHORTEST_PART, _COMMON_WORD = 8, 4, 3.5

# Each pattern has what comes before, the British and the American spelling, and what follows.
# It is tried both ways, and the result must be a word in use.
_SPELLING_PATTERNS = [
    (r"(?<=\w{3})", "our", "or", r"(?=(s|ed|ing|ite|ites|ful|hood|able|y)?$)"),
    (r"(?<=\w{2}[tb])", "re", "er", r"(?=s?$)"),
    (r"(?<=\w{3}[iy])", "s", "z", r"(?=(e|es|ed|er|ers|ing|ation|ations)$)"),
    (r"(?<=\w{3}e)", "ll", "l", r"(?=(ed|ing|er|ers|or|ors)$)"),
    (r"(?<=\w{3}l)", "ogue", "og", r"(?=s?$)"),
    (r"(?:(?<=lic)|(?<=def)|(?<=off))en", "c", "s", r"(?=es?$)"),
    (r"(?:(?<=p)|(?<=h)|(?<=gyn)|(?<=an))", "ae", "e", r"(?=[dmcs]\w{2,})"),
]
_LOOK_ALIKE_ONLY = frozenset(["timbre", "timber", "contour", "detour", "prise", "prize", "outer"])


def _groups(text: str) -> dict[str, list[str]]:
    groups = [group.strip().split("=") for group in text.split(",")]
    return {word: [w for w in group if w != word] for group in groups for word in group}


_INTERCHANGEABLE = _groups(
    """grey=gray, cheque=check, cheques=checks, tyre=tire, tyres=tires, jewellery=jewelry,
    aluminium=aluminum, pyjamas=pajamas, yoghurt=yogurt, doughnut=donut, doughnuts=donuts,
    programme=program, aeroplane=airplane, cosy=cozy, mould=mold, chilli=chili, whisky=whiskey,
    barbecue=barbeque=bbq, omelette=omelet, moustache=mustache, enquiry=inquiry, maths=math,
    instalment=installment, enrolment=enrollment, television=tv, okay=ok, versus=vs"""
)
# A short form alone is ambiguous, so these apply only beside another word.
_WITHIN_A_PHRASE = _groups(
    """and=&, saint=st, street=st, road=rd, avenue=ave, mount=mt, doctor=dr, department=dept,
    company=co, limited=ltd, apartment=apt, appointment=appt, account=acct, information=info,
    international=intl, university=uni, number=no, extra=xtra, junior=jr, senior=sr"""
) | {"st": [], "no": [], "dr": ["doctor"], "co": []}
_UNITS = _groups(
    """kg=kilograms=kilos, g=grams, mg=milligrams, lb=lbs=pounds, oz=ounces, km=kilometres,
    cm=centimetres, mm=millimetres, ft=feet, ml=millilitres, l=litres, gb=gigabytes=gigs,
    mb=megabytes, tb=terabytes, min=mins=minutes, hr=hrs=hours, sec=seconds, %=percent"""
) | {"inch": ["inches"], "inches": ["inch"]}
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def written_forms(key: str, language: str, wordnet: WordNet | None) -> list[str]:
    """List the forms that differ from a phrase key in one way, and mean just the same."""
    words = key.split()
    if len(words) > _MAX_WORDS:
        return []
    if language == "en" and (times := time_forms(key)):
        return [form for form in times if form != key]
    forms = [without_accents(key)]
    if language == "de":
        forms.append(key.translate(_UMLAUTS))
    for i, word in enumerate(words):
        beside = [*words[max(0, i - 1) : i], *words[i + 1 : i + 2]]
        is_part = word.isalpha() and any(w.isalpha() and numbers_in(w, language) for w in beside)
        others = [] if is_part else number_forms(word, language)  # It avoids "twenty 2".
        if language == "en":
            others += _english_forms(words, i, wordnet)
        forms += [" ".join([*words[:i], other, *words[i + 1 :]]) for other in others]
        if i and _is_joined(words[i - 1], word, language):
            forms.append(" ".join([*words[: i - 1], words[i - 1] + word, *words[i + 1 :]]))
    if language == "en":
        forms += _english_phrase_forms(words)
    return [form for form in dict.fromkeys(forms) if form != key]


def _is_joined(first: str, second: str, language: str) -> bool:
    """True if two words are also written as one: "pickup" is, and "atthe" is only a slip."""
    is_grammar = is_function_word(first, language) and is_function_word(second, language)
    return (first + second).isalpha() and zipf(first + second, language) >= _IN_USE + is_grammar


def _english_forms(words: list[str], position: int, wordnet: WordNet | None) -> Iterator[str]:
    word = words[position]
    yield from _INTERCHANGEABLE.get(word, [])
    yield from _regional_spellings(word)
    if len(words) > 1:
        yield from _WITHIN_A_PHRASE.get(word, [])
    if position and words[position - 1][-1].isdigit():
        yield from _UNITS.get(word, [])
    if (measure := re.fullmatch(r"([\d.]+)([a-z]+)", word)) and measure[2] in _UNITS:
        # `5g` is as often a network as a weight.
        units = [measure[2], *(_UNITS[measure[2]] if len(measure[2]) > 1 else [])]
        yield from (f"{measure[1]} {unit}" for unit in units)
    parted = two_words(word, "en") if len(word) >= _SHORTEST_COMPOUND else None
    if parted and _is_compound(word, parted, wordnet):
        yield parted


def _is_compound(word: str, parted: str, wordnet: WordNet | None) -> bool:
    """True if the word is rare and parts well, or if WordNet has it as two words."""
    is_rare = zipf(word, "en") < _COMMON_WORD and min(map(len, parted.split())) >= _SHORTEST_PART
    return is_rare or bool(wordnet and wordnet.senses(parted))


def _regional_spellings(word: str) -> Iterator[str]:
    for before, british, american, after in _SPELLING_PATTERNS:
        for old, new in ((british, american), (american, british)):
            other = re.sub(f"({before}){old}{after}", rf"\g<1>{new}", word)
            if other == word or word in _LOOK_ALIKE_ONLY:
                continue
            if zipf(other, "en") >= max(_IN_USE, zipf(word, "en") - _RARER_BY):
                yield other


def _english_phrase_forms(words: list[str]) -> Iterator[str]:
    if len(words) > 2 and words[0] == "the":
        yield " ".join(words[1:])
    if len(words) == 2 and words[0] in _CURRENCIES and words[1][0].isdigit():
        for amount in (words[1], *number_forms(words[1], "en")):
            yield f"{amount} {_CURRENCIES[words[0]]}"
    if len(words) == 2 and words[0].isdigit() and words[1] in _UNITS and len(words[1]) < 4:
        yield "".join(words)
