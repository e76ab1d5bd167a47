"""Which of a text's mentions are denied: by a cue beside them, or as part of a denied list.

A list runs over commas to its "or" or "and", and ends at an item that says more than a name:

    no onions, peppers or olives     All three are denied.
    no onions, extra olives          Only the onions are.
    not thai, greek                  A comma alone makes no list, so this asks for greek.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dstdict.languages.negation import negation_in
from dstdict.languages.words import words_in
from dstdict.matching.matches import Match
from dstdict.model.ontology import DONTCARE
from dstdict.model.tokens import CLAUSE_END, tokens

_COMMAS, _SLASH, _STOP = frozenset(",，、،"), "/", "."
_PUNCTUATION = re.compile(f"({CLAUSE_END.pattern}|/)")
_LONGEST_NAME = 2  # words; an item that no list knows is as short as this: "pine nuts"
_SHORTEST_OPEN_LIST = 3  # items; so many make a list even with no "or": "no ham, egg, cheese"


@dataclass
class _Mention:
    matches: list[Match]  # A phrase that two slots share has two.
    before: list[str]  # the words back to the last mention, joint or punctuation
    after: list[str] = field(default_factory=list)  # and those up to the next
    cue: str = ""  # It is empty while nothing denies the mention.

    @property
    def slots(self) -> set[str]:
        return {match.slot for match in self.matches}


@dataclass
class _Item:
    """What stands between two joints. A joint is a conjunction or punctuation."""

    joint: str
    words: list[str] = field(default_factory=list)  # those before its first mention, or all
    mentions: list[_Mention] = field(default_factory=list)


@dataclass
class _List:
    """A list whose first item is denied."""

    cue: str
    slots: set[str]
    waiting: list[_Mention] = field(default_factory=list)  # They are denied if it proves a list.
    length: int = 1
    is_closed: bool = False


class Denials:
    def __init__(self, language: str) -> None:
        self._negation = negation = negation_in(language)
        self._words = words = words_in(language)
        self._conjunctions = negation.alternatives | negation.additions
        self._no_names = words.function_words | words.courtesies | negation.list_ends
        # An item may start with these, and still be only a name: "pas de lait ou d'œufs".
        self._leads = words.articles | (negation.carriers & words.function_words) - negation.copulas
        self._leads -= negation.list_ends
        self._idle = negation.carriers | words.courtesies

    def marked(self, text: str, matches: list[Match]) -> list[Match]:
        """Return the same matches, with `negated` set."""
        items = self._items(text, matches)
        mentions = [mention for item in items for mention in item.mentions]
        for item in items:
            for mention in item.mentions:
                is_first = mention.before is item.words and item.joint in self._conjunctions
                mention.cue = self._cue(text, mention, [item.joint] * is_first + mention.before)
        if len(items) > 1 and (len(mentions) > 1 or not mentions[0].cue):
            self._run_over_lists(items)
        has_tail = any(self._negation.may_deny_afterwards(m.after) for m in mentions)
        freed = {id(m) for m in self._denied_afterwards(text, items)} if has_tail else set()
        return [
            # "not gluten-free" denies a denial.
            Match(*match[:4], bool(m.cue) != (id(m) in freed) and match.value != DONTCARE)
            for m in mentions
            for match in m.matches
        ]

    def may_reach(self, cue: str, following: Iterable[str], firsts: Container[str]) -> bool:
        """False if a cue surely denies nothing, given the first words of all the phrases."""
        for word in following:
            if word in firsts or (cue in self._negation.lack_cues and word not in self._no_names):
                return True
            if word not in self._negation.carriers:
                break
        return False

    def _items(self, text: str, matches: list[Match]) -> list[_Item]:
        items, done = [_Item(_STOP)], 0
        words = items[0].words
        for (start, end), same in groupby(matches, lambda match: match[2:4]):
            words = self._read(text[done:start], items, words)
            items[-1].mentions.append(mention := _Mention(list(same), words))
            words, done = mention.after, end
        self._read(text[done:], items, words)
        return items

    def _read(self, gap: str, items: list[_Item], words: list[str]) -> list[str]:
        """Add the text between two mentions to the items. Return the words that it ends in."""
        for place, part in enumerate(_PUNCTUATION.split(gap)):
            if place % 2:
                items.append(_Item("," if part in _COMMAS else part if part == _SLASH else _STOP))
                words = items[-1].words
                continue
            if self._conjunctions.isdisjoint(said := tokens(part)):
                words += said
                continue
            for word in said:
                if word not in self._conjunctions:
                    words.append(word)
                elif items[-1].joint == "," and not (items[-1].words or items[-1].mentions):
                    items[-1].joint = word  # ", or" is one joint.
                else:
                    items.append(_Item(word))
                    words = items[-1].words
        return words

    def _cue(self, text: str, mention: _Mention, before: list[str]) -> str:
        if not before:
            return ""
        if cue := self._negation.cue_before(before):
            return cue
        if before[-1] not in self._negation.excess_cues:
            return ""
        first = tokens(text[mention.matches[0].start : mention.matches[0].end])[0]
        return before[-1] if self._negation.complains(before, first) else ""

    def _run_over_lists(self, items: list[_Item]) -> None:
        run: _List | None = None
        while not items[-1].mentions and items[-1].joint == _STOP:
            items = items[:-1]
        for item in items:
            if run and not self._joins(item, run):
                self._end(run)
                run = None
            if run:
                run.waiting += item.mentions[:1]
                run.length += 1
                if item.joint != ",":
                    run.is_closed = True
                    self._end(run)
            if not run or (item.mentions and not self._ends_in_a_name(item)):
                run = self._list_from(item)
        if run:
            self._end(run)

    def _end(self, run: _List) -> None:
        is_long = run.length >= _SHORTEST_OPEN_LIST and run.cue in self._negation.lack_cues
        for mention in run.waiting if run.is_closed or is_long else ():
            mention.cue = mention.cue or run.cue
        run.waiting = []

    def _list_from(self, item: _Item) -> _List | None:
        """Start a list at an item that ends in something denied, be it a mention or not."""
        if item.mentions:
            last = item.mentions[-1]
            if last.cue and self._is_short(last.after):
                return _List(last.cue, last.slots)
        words = item.mentions[-1].after if item.mentions else item.words
        if not self._is_name(words[-1:]):
            return None
        for cut in range(max(1, len(words) - _LONGEST_NAME), len(words)):
            if self._negation.cue_before(words[:cut]) in self._negation.lack_cues:
                is_idiom = not self._negation.false_cues.isdisjoint(_endings(words))
                if self._is_name(words[cut:]) and not is_idiom:
                    return _List(self._negation.cue_before(words[:cut]), set())
        return None

    def _joins(self, item: _Item, run: _List) -> bool:
        """True if the item may be the list's next."""
        is_alternative = item.joint == _SLASH or item.joint in self._negation.alternatives
        if item.joint == _STOP or (item.joint == "," and run.is_closed):
            return False
        skipped = self._negation.carriers if is_alternative else self._leads
        name = [word for word in item.words if word not in skipped]
        if not item.mentions:
            return self._is_name([word for word in name if word not in self._words.courtesies])
        if name and not (len(name) == 1 and self._is_name(name)):  # "or green peppers" joins.
            return False
        if is_alternative:
            return True
        # "Not expensive and in the north" and "no ham and olives are fine" go on to other things.
        first = item.mentions[0]
        is_alike = not run.slots or not run.slots.isdisjoint(first.slots)
        is_subject = not self._negation.copulas.isdisjoint(first.after[:1])
        return is_alike and not is_subject and (item.joint != "," or self._ends_in_a_name(item))

    def _ends_in_a_name(self, item: _Item) -> bool:
        return len(item.mentions) == 1 and self._is_short(item.mentions[0].after)

    def _is_short(self, after: Sequence[str]) -> bool:
        """True if the words after a mention only round it off: "thai food", "onion rings"."""
        rest = [w for w in after if w not in self._idle]
        return not rest or (len(rest) == 1 and self._is_name(rest))

    def _is_name(self, words: Sequence[str]) -> bool:
        return 0 < len(words) <= _LONGEST_NAME and self._no_names.isdisjoint(words)

    def _denied_afterwards(self, text: str, items: list[_Item]) -> Iterator[_Mention]:
        """Yield the mentions of "gluten-free", and both of "nut and gluten free"."""
        negation, slots = self._negation, set[str]()
        for item in reversed(items):
            for mention in reversed(item.mentions):
                is_asked = not negation.copulas.isdisjoint(
                    [word for word in mention.before if word not in self._words.articles][-1:]
                )
                end = mention.matches[0].end
                is_bound = not text[end : end + 1].isspace()
                following = mention.after
                if is_bound and following[:1] and following[0] in negation.later_cues:
                    is_denied = True
                elif following:
                    is_denied = not is_asked and self._has_later_cue(text, mention)
                else:
                    is_denied = mention is item.mentions[-1] and not slots.isdisjoint(mention.slots)
                slots = mention.slots if is_denied and not mention.before else set()
                if is_denied:
                    yield mention
            if not item.mentions or item.joint not in self._conjunctions:
                slots = set()

    def _has_later_cue(self, text: str, mention: _Mention) -> bool:
        if not self._negation.denies_afterwards(mention.after):
            return False
        # The word that makes it a false cue may be a mention itself: "north free parking".
        end = mention.matches[0].end
        clause = CLAUSE_END.split(text[end : end + 80])[0]
        return self._negation.denies_afterwards(tokens(clause))


def _endings(words: Sequence[str]) -> list[str]:
    return [" ".join(words[start:]) for start in range(max(0, len(words) - 4), len(words))]
