"""From a dictionary and a log to the gaps: first the phrases that fit a value, and then terms."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from dstdict.hearing.choosing import Chooser, Chosen
from dstdict.hearing.contexts import Contexts
from dstdict.hearing.matched_log import MatchedLog
from dstdict.hearing.misfires import misfires
from dstdict.hearing.proposing import Proposal, Proposer
from dstdict.hearing.report import Gap, Gaps, Spelling
from dstdict.hearing.spellings import spelling_groups
from dstdict.hearing.vocabulary import Vocabulary
from dstdict.lexicon.frequency import zipf
from dstdict.logs.utterances import Utterance
from dstdict.matching.phrase_table import PhraseTable
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE
from dstdict.model.tokens import joined, located_tokens
from dstdict.progress import track

_MOST_CANDIDATES = 4_000  # Each is resolved, so this bounds the time that a large log takes.
_LEAST_TERM_COUNT = 2
# A missing value lies near some sibling too: "chinese" near `cantonese`. If users say it far more
# often than that sibling, it is taken for a value of its own, unless `resolve` is all but sure.
_OUTNUMBERS, _FEW, _SURE = 2, 10, 0.97
_USED_LIKE = 0.25  # From this likeness up, a term stands where a slot's values do.
# A term that stands nowhere near a slot is worth this much at most, beside 1 for a sure proposal.
# Its worth falls to nothing between these two Zipf frequencies: "garage" is 4.3, and "find" 5.8.
_LOOSE_TERM, _RARE, _EVERYDAY = 0.15, 4.0, 5.5
_CARRIER = 0.5  # A word that touches a match this often only goes with values: "serves", "side".


def find_gaps(dictionary: Dictionary, utterances: Counter[Utterance]) -> Gaps:
    log, vocabulary = MatchedLog(dictionary, utterances), Vocabulary(dictionary)
    phrases = sorted(_Search(dictionary, log, vocabulary).gaps(), key=lambda pair: -pair[0])
    misfiring = sorted(misfires(log, vocabulary.is_minor), key=lambda found: -found.count)
    gaps = (gap for _, gap in phrases)
    return Gaps(log.lines, log.matched, (*log.coverage(),), (*gaps,), (*misfiring,))


class _Search:
    def __init__(self, dictionary: Dictionary, log: MatchedLog, vocabulary: Vocabulary) -> None:
        self._log, self._mine, self._vocabulary = log, log.mine, vocabulary
        self._contexts = Contexts(log)
        keys = log.mine.commonest(_MOST_CANDIDATES, vocabulary.may_start, vocabulary.may_end)
        self._places = {key: log.mine.places(key) for key in keys if vocabulary.is_open(key)}
        proposer = Proposer(dictionary, [*self._places], self._contexts)
        self._proposals = {
            key: proposal
            for key, places in track(self._places.items(), "Resolving its phrases")
            if (proposal := proposer.propose(key, places)) and self._is_credible(key, proposal)
        }

    def _is_credible(self, key: str, proposal: Proposal) -> bool:
        if proposal.value == DONTCARE:
            return True
        count, heard = self._mine.count(self._places[key]), self._log.heard[proposal[:2]]
        may_be_a_value = count > _OUTNUMBERS * heard + _FEW and proposal.confidence < _SURE
        return not may_be_a_value and not self._vocabulary.is_about_slots(key, proposal.slot)

    def gaps(self) -> Iterator[tuple[float, Gap]]:
        """Yield each gap with its usefulness."""
        chooser = Chooser(self._mine, self._places, self._vocabulary.is_minor)
        chances = {key: proposal.chance for key, proposal in self._proposals.items()}
        fitting = list(chooser.choose(chances, self._may_join))
        chooser.silence(self._vocabulary.no_terms)
        words = (key for key in self._places if " " not in key and key not in chances)
        worths = {word: worth for word in words if (worth := self._worth_as_a_term(word)) > 0}
        terms = list(chooser.choose(worths, lambda whole, _: whole not in chances))
        chosen = {one.key: one for one in (*fitting, *terms)}
        count = cache(lambda key: self._mine.count(chosen[key].places))
        keys, language = sorted(chosen, key=count, reverse=True), self._vocabulary.language
        for group in spelling_groups(keys, language, self._may_join):
            members = [chosen[key] for key in group]
            gap = self._gap(members, self._proposals.get(group[0]))
            if gap.value or gap.count >= _LEAST_TERM_COUNT:
                yield sum(member.usefulness for member in members), gap

    def _may_join(self, first: str, second: str) -> bool:
        """Two phrases can share a row unless they are proposed for different values."""
        one, other = (self._proposals.get(key) for key in (first, second))
        return one is None or other is None or one[:2] == other[:2]

    def _worth_as_a_term(self, word: str) -> float:
        likeness = float(self._contexts.likeness(self._places[word], 1).max())
        if likeness >= _USED_LIKE:
            return likeness
        if self._contexts.beside_a_match(word) >= _CARRIER:
            return 0
        rarity = (_EVERYDAY - zipf(word, self._vocabulary.language)) / (_EVERYDAY - _RARE)
        return min(1, rarity) * max(_LOOSE_TERM, likeness)

    def _gap(self, members: list[Chosen], proposal: Proposal | None) -> Gap:
        (key, places, _), spellings = members[0], tuple(map(self._spelling, members))
        count, first = sum(spelling.count for spelling in spellings), spellings[0]
        if proposal:
            return Gap(first.phrase, count, first.example, *proposal[:3], None, spellings)
        likeness = self._contexts.likeness(places, len(key.split()))
        used_like = self._log.slots[likeness.argmax()] if likeness.max() >= _USED_LIKE else None
        return Gap(first.phrase, count, first.example, None, None, 0.0, used_like, spellings)

    def _spelling(self, chosen: Chosen) -> Spelling:
        """Give the key its apostrophes and hyphens back: "don't mind" for `dont mind`."""
        (key, places, _), mine = chosen, self._mine
        text = mine.utterance(places)
        found = PhraseTable([(joined(key.split()), None)]).locate(text, located_tokens(text))
        phrase = next((text[start:end].lower() for start, end, _ in found), key)
        return Spelling(phrase, mine.count(places), mine.example(places))
