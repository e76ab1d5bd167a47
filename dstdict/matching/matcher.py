"""Finding a dictionary's phrases in text. A bot can ship this: it loads no vectors or models."""

from collections import defaultdict

from dstdict.matching.denials import Denials
from dstdict.matching.homonyms import Homonyms
from dstdict.matching.listed import Listed, listed_phrases, name_phrases
from dstdict.matching.matches import Match as Match
from dstdict.matching.matches import SlotName as SlotName
from dstdict.matching.phrase_table import PhraseTable
from dstdict.matching.plain import Finder, plain_finder
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import base_language
from dstdict.model.phrases import phrase_key, spelling_key
from dstdict.model.tokens import located_tokens
from dstdict.storage.files import StrPath


class Matcher:
    """Finds values by their own names and their accepted entries, on token boundaries."""

    def __init__(self, dictionary: Dictionary | StrPath, *, fuzzy: bool = False) -> None:
        if not isinstance(dictionary, Dictionary):
            dictionary = Dictionary.load(dictionary)
        language = base_language(dictionary.language)
        self._denials, self._homonyms = Denials(language), Homonyms(language)
        owners = self._share_out(list(listed_phrases(dictionary)))
        self._values = PhraseTable(owners, language)
        self._names = PhraseTable(name_phrases(dictionary), language)
        self._everyday = {
            (s, phrase_key(w)) for s, words in dictionary.everyday.items() for w in words
        }
        self._everyday &= {(slot, key) for key, (slot, _) in owners}
        self._mend = None
        self._find: Finder = self._find_by_tokens
        if fuzzy:
            from dstdict.matching.typos import TypoMender

            rejected = (e.key for _, _, e in dictionary.entries() if e.status == "rejected")
            self._mend = TypoMender(owners, rejected, language).mend
        else:
            delicate = {key for _, key in (*self._common, *self._everyday, *self._spelt_otherwise)}
            self._find = plain_finder(self._values.meanings, delicate, language, self._find)

    def _share_out(self, phrases: list[Listed]) -> list[tuple[str, tuple[str, str]]]:
        """Give each key of a slot to the first value that lists it, and note the delicate keys."""
        owners: dict[str, dict[str, Listed]] = defaultdict(dict)
        # Folding makes `Maße` and `Masse` one phrase. If they are two values, the spelling decides.
        self._spelt_otherwise: dict[tuple[str, str], dict[str, str]] = {}
        for one in phrases:
            first = owners[one.slot].setdefault(one.key, one)
            if first.value != one.value and not (first.spelling + one.spelling).isascii():
                spellings = self._spelt_otherwise.setdefault((one.slot, one.key), {})
                for each in (first, one):
                    spellings.setdefault(spelling_key(each.spelling), each.value)
        self._common = {
            (slot, key)
            for slot, own in owners.items()
            for key in self._homonyms.keys & own.keys()
            if self._homonyms.is_one(own[key], own)
        }
        return [(p.key, (p.slot, p.value)) for own in owners.values() for p in own.values()]

    def find(self, text: str) -> list[Match]:
        """List the values that `text` names, in order. A phrase of two slots matches twice."""
        return self._find(text)

    def _find_by_tokens(self, text: str) -> list[Match]:
        words = located_tokens(text)
        if self._mend:
            words = [word._replace(key=self._mend(word.key)) for word in words]
        matches, doubted, everyday = [], set(), set()
        for start, end, key in self._values.locate(text, words):
            for slot, value in self._values.meanings[key]:
                if spellings := self._spelt_otherwise.get((slot, key)):
                    value = spellings.get(spelling_key(text[start:end]), value)
                matches.append(Match(slot, value, start, end, False))
                if (slot, key) in self._common:
                    doubted.add(matches[-1])
                elif (slot, key) in self._everyday:
                    everyday.add(matches[-1])
        if everyday:
            names, runs_on = self.slot_names(text), self._homonyms.runs_on
            matches = [
                m for m in matches if m not in everyday or not runs_on(text, m, matches, names)
            ]
        if doubted:
            matches = self._homonyms.meant(text, matches, doubted, self.slot_names(text))
        return self._denials.marked(text, matches) if matches else matches

    def slot_names(self, text: str) -> list[SlotName]:
        """List the places where `text` names a slot itself, as "cost" names the price."""
        return [
            SlotName(slot, start, end)
            for start, end, key in self._names.locate(text, located_tokens(text))
            for slot in self._names.meanings[key]
        ]


def tagged(matcher: Matcher, text: str) -> dict[str, object]:
    """Return what the `tag` command and the `/tag` route answer."""
    found: dict[str, object] = {"text": text, "matches": [m._asdict() for m in matcher.find(text)]}
    if names := matcher.slot_names(text):
        found["slot_names"] = [name._asdict() for name in names]
    return found
