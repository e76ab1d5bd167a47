"""Weighted 1- to 3-grams of a turn, delexicalised through the dictionary.

After Henderson, Thomson and Young (2014). A turn gives a bag of features to each owner:

    ()              "i want <value> <slot>"     every mention is a generic tag
    (slot,)         "want <VALUE> <SLOT>"       only n-grams that hold this slot's mentions
    (slot, value)   "want <THIS> <SLOT>"        only n-grams that hold this value's mentions

No such feature names a value, so all values share their weights, and a rephrasing counts only
if the dictionary has it. Lexical features, where they are on, tie an n-gram to one value.

A tracker *by service* has bags only for the slots in play. It has no weights that belong to a slot.
Features describe the slot instead, so what it learns carries over to a service that it never saw.
"""

import sys
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE, Ontology, Slot
from dstdict.model.phrases import as_words, own_keys, phrase_key, tokens
from dstdict.tracking.dialogues import Act, Dialogue, Turn
from dstdict.tracking.labels import Speller
from dstdict.tracking.services import Matchers, Services, is_in_play, without_service

Owner = tuple[str, ...]
Bags = dict[Owner, dict[str, float]]
Cues = dict[str, list[tuple[str, str]]]
"""For each lexical n-gram, the `(slot, value)` pairs that it may signal."""

_FLATTENING = 0.3  # recognisers are overconfident, so a flatter n-best list is an input too
_LEARNED_GRADES = (0.4, 0.6, 0.8)
_LEAST_CUE_COUNT = 3
_LEAST_CUE_PRECISION = 0.1


class Item(NamedTuple):
    """A word, or a mention of values or of slots' names."""

    word: str
    values: tuple[tuple[str, str], ...] = ()
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Featuriser:
    def __init__(
        self, dictionary: Dictionary, cues: Cues | None = None, by_service: bool = False
    ) -> None:
        self.cues, self._by_service = cues, by_service
        self._slots = dictionary.ontology.filled_slots
        self._matchers = Matchers(dictionary)
        self._learned = _learned_notes(dictionary)
        self._speller = Speller(dictionary.ontology)
        self._heard = lru_cache(2**17)(lambda text, s: _ngrams(self.items(text, s), "user"))
        self._acted = lru_cache(2**14)(lambda act, s: _ngrams(self._act_items(act, s), "system"))
        self._described = {n: _described(n, slot) for n, slot in self._slots.items() if by_service}

    def services(self, turn: Turn) -> Services:
        """A tracker that was trained without services follows every slot in every turn."""
        return turn.services if self._by_service else ()

    def items(self, text: str, services: Services = ()) -> list[Item]:
        mentions: dict[tuple[int, int], Item] = {}
        matcher = self._matchers.of(services)
        matches = matcher.find(text)
        for slot, value, start, end, negated in matches:
            key = phrase_key(text[start:end])
            notes = (
                "exact" if key in own_keys(value) else "rephrased",
                *["negated"] * negated,
                *self._learned.get((slot, key), ()),
            )
            earlier = mentions.get((start, end), Item("")).values
            tag = "<any>" if value == DONTCARE else "<value>"
            mentions[start, end] = Item(tag, (*earlier, (slot, value)), notes=notes)
        for slot, start, end in matcher.slot_names(text):
            if not any(start < match.end and match.start < end for match in matches):
                named = mentions.get((start, end), Item("")).names
                mentions[start, end] = Item("<slot>", names=(*named, slot))
        items: list[Item] = []
        done = 0
        for (start, end), mention in sorted(mentions.items()):
            items += [*map(Item, tokens(text[done:start])), mention]
            done = end
        return [*items, *map(Item, tokens(text[done:]))]

    def bags(self, turn: Turn) -> Bags:
        bags: Bags = defaultdict(lambda: defaultdict(float))
        services = self.services(turn)
        if self._by_service:
            for slot in self._matchers.slots(services):
                bags[slot,].update(self._described[slot])
            if not bags:
                return {}
        flatter = [weight**_FLATTENING for _, weight in turn.heard]
        for rank, (text, weight) in enumerate(turn.heard):
            for owner, ngrams in self._heard(text, services):
                bag = bags[owner]
                for ngram in ngrams:
                    bag[ngram] += weight
                if owner:
                    level = "value" if len(owner) == 2 else "slot"
                    bag[f"{level} heard"] += flatter[rank] / sum(flatter)
                    bag[f"{level} heard {'first' if rank == 0 else 'later'}"] = 1
        said = [pair for act in turn.acts for pair in self._acted(act, services)]
        if turn.prompt:
            said += _ngrams(self.items(turn.prompt, services), "prompt")
        for owner, ngrams in said:
            bags[owner].update(dict.fromkeys(ngrams, 1.0))
        if self.cues is not None:
            self._add_lexical(turn, self.cues, bags)
        return bags

    def _add_lexical(self, turn: Turn, cues: Cues, bags: Bags) -> None:
        for ngram, weight in self.loose_ngrams(turn).items():
            for owner in cues.get(ngram, ()):
                if is_in_play(owner[0], self.services(turn)):
                    bags[owner][f"lexical {'='.join(owner)} {ngram}"] = weight
        for owner in [owner for owner in bags if len(owner) == 2]:
            bags[owner][f"lexical {'='.join(owner)}"] = bags[owner].get("value heard", 0)

    def loose_ngrams(self, turn: Turn) -> dict[str, float]:
        """The user's n-grams that lie outside every mention of a value."""
        weights: dict[str, float] = defaultdict(float)
        for text, weight in turn.heard:
            for ngram in self._heard(text, self.services(turn))[0][1]:
                if "<value>" not in ngram:
                    weights[ngram] += weight
        return weights

    def _act_items(self, act: Act, services: Services) -> list[Item]:
        slot = self._speller.slot(act.slot)
        if slot not in self._slots or not is_in_play(slot, services):
            return [Item(word) for word in (act.act, without_service(slot, services)) if word]
        items = [Item(act.act), Item("<slot>", names=(slot,))]
        value = self._speller.value(slot, act.value)
        if value == DONTCARE or value in self._slots[slot].values:
            items.append(Item("<any>" if value == DONTCARE else "<value>", ((slot, value),)))
        return items


def _described(name: str, slot: Slot) -> dict[str, float]:
    """Say which slot this is, and what it has in common with slots of other services."""
    kind = "numbers" if all(value.isdecimal() for value in slot.values) else slot.kind
    words = (f"slot word {word}" for word in as_words(slot.say or name).split())
    return dict.fromkeys([f"slot is {name}", f"slot of {kind}", *words], 1.0)


def _learned_notes(dictionary: Dictionary) -> dict[tuple[str, str], tuple[str]]:
    """Grade the learned phrases by their scores, so that training finds how far to trust each."""
    return {
        (slot, entry.key): (f"learned {bisect(_LEARNED_GRADES, entry.score or 0)}",)
        for part in (dictionary.slots, dictionary.slot_phrases)
        for slot, lists in part.items()
        for entry in chain.from_iterable(lists.values())
        if entry.is_learned and entry.status == "accepted"
    }


def _ngrams(items: list[Item], speaker: str) -> list[tuple[Owner, Sequence[str]]]:
    """Each owner's n-grams, the common ones first."""
    found: list[tuple[Owner, Sequence[str]]] = [((), _runs(speaker, [i.word for i in items]))]
    values = list(dict.fromkeys(pair for item in items for pair in item.values))
    slots = dict.fromkeys([*(slot for slot, _ in values), *(s for i in items for s in i.names)])
    for slot in slots:
        own = {
            n: item.word.upper()
            for n, item in enumerate(items)
            if slot in item.names or slot in dict(item.values)
        }
        words = [own.get(n, item.word) for n, item in enumerate(items)]
        found.append(((slot,), _runs(speaker, words, own)))
        siblings = [pair for pair in values if pair[0] == slot]
        for order, pair in enumerate(siblings):
            places = [n for n, item in enumerate(items) if pair in item.values]
            marked = ["<THIS>" if n in places else word for n, word in enumerate(words)]
            notes = {note for n in places for note in items[n].notes}
            notes.add("alone" if len(siblings) == 1 else "later" if order else "first")
            noted = [f"{speaker} <THIS> is {note}" for note in sorted(notes)]
            found.append((pair, [*_runs(speaker, marked, places), *noted]))
    return found


def _runs(speaker: str, words: list[str], around: Iterable[int] | None = None) -> list[str]:
    padded = ["^", *words, "$"]
    if around is None:
        spans = [(i, i + n) for n in (1, 2, 3) for i in range(len(padded) - n + 1)]
    else:
        spans = [(i, i + n) for at in around for n in (1, 2, 3) for i in range(at + 2 - n, at + 2)]
    fitting = (padded[a:b] for a, b in spans if a >= 0 and b <= len(padded))
    return list(dict.fromkeys(sys.intern(f"{speaker} {' '.join(run)}") for run in fitting))


def learn_cues(featuriser: Featuriser, dialogues: Iterable[Dialogue], ontology: Ontology) -> Cues:
    """The n-grams that often come with a new goal which the dictionary did not find."""
    occurrences: Counter[str] = Counter()
    together: Counter[tuple[str, tuple[str, str]]] = Counter()
    for turn, informed in chain.from_iterable(d.informing() for d in dialogues):
        ngrams = featuriser.loose_ngrams(turn)
        occurrences.update(ngrams.keys())
        items = featuriser.items(turn.text, featuriser.services(turn))
        found = {pair for item in items for pair in item.values}
        together.update((ngram, pair) for pair in informed if pair not in found for ngram in ngrams)
    cues: Cues = defaultdict(list)
    known = {(name, value) for name, slot in ontology.slots.items() for value in slot.values}
    for (ngram, pair), count in together.items():
        enough = max(_LEAST_CUE_COUNT, _LEAST_CUE_PRECISION * occurrences[ngram])
        if pair in known and count >= enough:
            cues[ngram].append(pair)
    return dict(cues)
