"""Rephrasings of a slot's own name ("cost"), and of having no preference ("any price").

These come from templates and the phrasebook's section names. They stand for no value, so the
ranker and the rules do not apply, and `_unshared` is their only check.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dstdict.building.candidates.inflecting import inflect
from dstdict.building.slot_context import SlotContext
from dstdict.languages.forms import forms_in
from dstdict.languages.words import words_in
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import other_numbers
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.lexicon.written_forms import written_forms
from dstdict.model.dictionary import ByValue, Entries, Entry, Status
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import own_keys, phrase_key, spelt_like, without_accents
from dstdict.model.reasons import Code, Reason
from dstdict.storage.schema import Schema

_LEAST_OVERLAP = 0.45  # A section that shares fewer of its values with the slot is another slot.
# Sections with the same values can differ in subject, as sizes and priorities do. A section's name
# must lie this near to the slot's to be accepted, and this near to be suggested.
_SURE_COSINE, _LEAST_COSINE = 0.45, 0.25
_LONGEST_NAME = 4  # words; a longer description is a sentence, and no name for the slot
_MOST_NAMES = 8  # Each accepted name also makes a phrase of no preference for a reviewer to read.


class SlotProposals(Schema):
    """What the ranked method makes of one slot by itself."""

    entries: ByValue
    names: tuple[Entry, ...]
    everyday: tuple[str, ...]


def slot_names(context: SlotContext) -> list[Entry]:
    """List other names for the slot. A boolean slot has none, as its name means its true value."""
    slot, language = context.slot, context.resources.language
    taken = slot.value_keys | own_keys(slot.name)
    found: dict[str, Entry] = {}
    for entry in _names(context) if slot.kind != "boolean" else ():
        if not (entry.key in taken or is_function_word(entry.key, language)):
            spelt = spelt_like(entry.phrase, slot.name)
            found.setdefault(entry.key, entry.model_copy(update={"phrase": spelt}))
    return sorted(found.values(), key=lambda entry: entry.status != "accepted")[:_MOST_NAMES]


def slot_phrases(
    names: Mapping[SpokenSlot, list[Entry]], proposed: Entries, language: str
) -> Entries:
    """Return each slot's names and its phrases of no preference, given its values' entries."""
    clear = _unshared(names, proposed)
    indifferent = {
        slot: [
            _entry(p, "composed", True)
            for p in dict.fromkeys(_no_preference(slot, found, language))
        ]
        for slot, found in clear.items()
    }
    return {
        slot.name: {"name": tuple(clear[slot]), DONTCARE: tuple(found)}
        for slot, found in _unshared(indifferent, proposed).items()
    }


def _unshared(
    phrases: Mapping[SpokenSlot, list[Entry]], proposed: Entries
) -> dict[SpokenSlot, list[Entry]]:
    """Demote a phrase to suggested if two slots claim it, or if it also says one of the values."""
    claims = Counter(e.key for found in phrases.values() for e in found if e.status == "accepted")
    claims.update(key for slot in phrases for key in own_keys(slot.name))

    def checked(entry: Entry, said: Mapping[str, str]) -> Entry:
        if entry.key in said:
            reason = Reason(Code.ALSO_FITS_VALUE, said[entry.key])
        elif claims[entry.key] > (entry.status == "accepted"):
            reason = Reason(Code.ALSO_FITS_SLOT)
        else:
            return entry
        return entry.model_copy(update={"status": "suggested", "reason": reason.message})

    result = {}
    for slot, found in phrases.items():
        values = proposed[slot.name]
        said = {e.key: v for v in values for e in values[v] if e.could_be_accepted}
        result[slot] = [checked(entry, said) for entry in found]
    return result


def _names(context: SlotContext) -> Iterator[Entry]:
    slot, resources = context.slot, context.resources
    short = " ".join(slot.nouns) if slot.kind == "categorical" else ""
    for name in filter(None, (slot.words, short)):
        yield _entry(name, "composed", True)
        for form in written_forms(name, resources.language, resources.wordnet):
            yield _entry(form, "written", True)
    if 0 < len(phrase_key(slot.description).split()) <= _LONGEST_NAME:
        yield _entry(phrase_key(slot.description), "composed", True)
    if slot.kind != "names":
        yield from _from_phrasebook(context, (slot.words, short))
        if resources.is_english and " " not in short:
            yield from (_entry(form, "inflection", False) for form in other_numbers(short)[:1])
        elif short and not resources.is_english:
            for one in inflect(short, resources.language)[:1]:
                yield _entry(one.spelling, "inflection", one.is_listed and one.is_regular)


def _from_phrasebook(context: SlotContext, own_names: Sequence[str]) -> Iterator[Entry]:
    """Yield the names of the sections that are like the slot, and the rows that its name heads."""
    phrasebook, shares = context.resources.phrasebook, context.senses.section_shares
    alike = [section for section, share in shares.items() if share >= _LEAST_OVERLAP]
    headings = Counter(name for section in alike for name in section.names)
    rows = [row for key in own_names for row, position in phrasebook.places(key) if position == 0]
    listed = {key for row in rows for key in row.sure_keys}
    if not (keys := sorted({*headings, *listed})):
        return
    cosines = (context.vectors.raw(keys) @ context.vectors.about.T).max(axis=1).round(4).tolist()
    for cosine, key in sorted(zip(cosines, keys, strict=True), reverse=True):
        if cosine >= _LEAST_COSINE:
            is_sure = key in headings and (cosine >= _SURE_COSINE or headings[key] > 1)
            yield _entry(key, "phrasebook", is_sure)


def _no_preference(slot: SpokenSlot, names: Sequence[Entry], language: str) -> Iterator[str]:
    """Fill every pattern with the slot's first two names, and the first pattern with the rest."""
    if DONTCARE in slot.value_keys:
        return
    forms = forms_in(language)
    patterns, own = list(forms.no_preference), slot.words
    if slot.kind == "boolean":  # "any parking" asks for some, so it is left out.
        patterns = [p for p in patterns if p not in forms.asks_for_some]
        own = slot.values[0].words
    spellings = {entry.key: entry.phrase for entry in names if entry.status == "accepted"}
    nouns = [name for name in spellings if not is_function_word(name.split()[0], language)]
    for number, name in enumerate(dict.fromkeys([own, *nouns])):
        for pattern in patterns[: None if number < 2 else 1]:
            yield _filled(pattern, spellings.get(name) or spelt_like(name, slot.name), language)
    if slot.head in forms.any_of:
        yield forms.any_of[slot.head]


def _filled(pattern: str, name: str, language: str) -> str:
    """An article is elided before a vowel where the language does that: "peu importe l'heure"."""
    start, _, end = pattern.partition("{}")
    *words, last = start.split() or [""]
    words_of = words_in(language)
    is_elided = last in words_of.articles and f"{last[0]}'" in words_of.prefixes
    if is_elided and without_accents(name)[0] in "aeiouh":
        start = " ".join([*words, f"{last[0]}'"])
    return start + name + end


def _entry(phrase: str, source: str, is_sure: bool) -> Entry:
    status: Status = "accepted" if is_sure else "suggested"
    return Entry(phrase=phrase, status=status, sources=(source,), reviewed=False)
