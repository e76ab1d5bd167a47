"""Rephrasings of a slot's own name ("cost"), and of having no preference ("any price")."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from dstdict.building import phrasebook
from dstdict.building.slot_context import SlotContext
from dstdict.building.sources.written import written_forms
from dstdict.building.topics import Topic
from dstdict.lexicon.function_words import is_function_word
from dstdict.lexicon.inflections import other_numbers
from dstdict.model.dictionary import Entries, Entry, Status
from dstdict.model.ontology import DONTCARE
from dstdict.model.phrases import own_keys, phrase_key

_NO_PREFERENCE = {
    "en": [
        "any {}",
        "whatever {}",
        "{} doesn't matter",
        "{} does not matter",
        "don't care about the {}",
        "do not care about the {}",
        "don't care about {}",
        "don't care what {}",
        "no {} preference",
    ],
    "de": ["{} egal", "{} ist egal", "{} ist mir egal", "egal welche {}", "egal welcher {}"],
    "it": ["qualsiasi {}", "qualunque {}", "{} qualsiasi", "{} non importa"],
}
_ANY = {"area": "anywhere", "location": "anywhere", "time": "anytime"}
_MOST_VALUES = 0.45
_SURE_COSINE, _LEAST_COSINE = 0.45, 0.25
_LONGEST_NAME = 4
_MOST_NAMES = 8


def slot_names(slot: SlotContext) -> list[Entry]:
    """A boolean slot has none: its name is its true value, and has that value's rephrasings."""
    topic = slot.topic
    taken = topic.value_keys | own_keys(topic.name)
    found: dict[str, Entry] = {}
    for entry in _names(slot) if topic.kind != "boolean" else ():
        if not (entry.key in taken or is_function_word(entry.key, slot.language)):
            found.setdefault(entry.key, entry)
    return sorted(found.values(), key=lambda entry: entry.status != "accepted")[:_MOST_NAMES]


def slot_phrases(names: Mapping[Topic, list[Entry]], slots: Entries, language: str) -> Entries:
    """Each slot's names and its phrases of no preference, less those that are ambiguous."""
    clear = _unshared(names, slots)
    indifferent = {
        topic: [_entry(p, "composed", True) for p in _no_preference(topic, found, language)]
        for topic, found in clear.items()
    }
    return {
        topic.name: {"name": tuple(clear[topic]), DONTCARE: tuple(found)}
        for topic, found in _unshared(indifferent, slots).items()
    }


def _unshared(phrases: Mapping[Topic, list[Entry]], slots: Entries) -> dict[Topic, list[Entry]]:
    """What two slots claim, or what says one of the slot's values, is only suggested."""
    claims = Counter(e.key for found in phrases.values() for e in found if e.status == "accepted")
    claims.update(key for topic in phrases for key in own_keys(topic.name))

    def checked(entry: Entry, said: Mapping[str, str]) -> Entry:
        if entry.key in said:
            reason = f"also fits '{said[entry.key]}'"
        elif claims[entry.key] > (entry.status == "accepted"):
            reason = "also fits another slot"
        else:
            return entry
        return entry.model_copy(update={"status": "suggested", "reason": reason})

    result = {}
    for topic, found in phrases.items():
        values = slots[topic.name]
        said = {e.key: v for v in values for e in values[v] if not e.reason}
        result[topic] = [checked(entry, said) for entry in found]
    return result


def _names(slot: SlotContext) -> Iterator[Entry]:
    topic = slot.topic
    short = " ".join(topic.nouns) if topic.kind == "categorical" else ""
    for name in filter(None, (topic.words, short)):
        yield _entry(name, "composed", True)
        yield from (_entry(form, "written", True) for form in written_forms(name, slot.language))
    if 0 < len(phrase_key(topic.description).split()) <= _LONGEST_NAME:
        yield _entry(phrase_key(topic.description), "composed", True)
    if topic.kind == "names" or slot.book is None:
        return
    alike = [section for section, share in slot.book.shares().items() if share >= _MOST_VALUES]
    headings = Counter(name for section in alike for name in section.names)
    places = phrasebook.load().places
    rows = [row for key in (topic.words, short) for row, at in places.get(key, ()) if at == 0]
    listed = {key for row in rows for key in row.sure_keys}
    keys = sorted({*headings, *listed})
    cosines = (slot.vectors(keys) @ slot.about.T).max(axis=1).round(4).tolist()
    for cosine, key in sorted(zip(cosines, keys, strict=True), reverse=True):
        if cosine >= _LEAST_COSINE:
            is_sure = key in headings and (cosine >= _SURE_COSINE or headings[key] > 1)
            yield _entry(key, "phrasebook", is_sure)
    if " " not in short:
        yield from (_entry(form, "inflection", False) for form in other_numbers(short)[:1])


def _no_preference(topic: Topic, names: Sequence[Entry], language: str) -> Iterator[str]:
    """Every pattern with the slot's first two names, and the commonest with its others."""
    if DONTCARE in topic.value_keys:
        return
    patterns, own = _NO_PREFERENCE.get(language, []), topic.words
    if topic.kind == "boolean":  # "any parking" asks for some
        patterns = [p for p in patterns if p.startswith("{}") or "about" in p]
        own = topic.targets[0].words
    others = [e.key for e in names if e.status == "accepted"]
    nouns = [name for name in others if not is_function_word(name.split()[0], language)]
    for number, name in enumerate(dict.fromkeys([own, *nouns])):
        yield from (pattern.format(name) for pattern in patterns[: None if number < 2 else 1])
    if language == "en" and topic.head in _ANY:
        yield _ANY[topic.head]


def _entry(phrase: str, source: str, is_sure: bool) -> Entry:
    status: Status = "accepted" if is_sure else "suggested"
    return Entry(phrase=phrase, status=status, sources=(source,), reviewed=False)
