"""One slot's steps, in order: a listed phrase, a typing error, a position, and then meaning."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from dstdict.languages.answers import wording_in
from dstdict.languages.negation import negation_in
from dstdict.languages.words import words_in
from dstdict.matching.matcher import Match, Matcher
from dstdict.model.dictionary import Dictionary
from dstdict.model.ontology import DONTCARE, base_language
from dstdict.model.phrases import as_words, phrase_key
from dstdict.resolving.answers import Answer, Span, is_form_of
from dstdict.resolving.by_meaning import ByMeaning
from dstdict.resolving.choices import choices_of, no_preference
from dstdict.resolving.mapped_encoder import MappedEncoder, mapped_encoder
from dstdict.resolving.measures import SlotMeasurer
from dstdict.resolving.mentions import counted_mentions, decisive
from dstdict.resolving.partial_names import PartialNames, is_telling
from dstdict.resolving.positions import position_in
from dstdict.resolving.resolution import DECLINED, MOST_ALTERNATIVES, How, Reading
from dstdict.resolving.scorer import Scorer, scorer_path
from dstdict.vectors.naming import default_encoder

# A rule's confidence is 1 where it accounts for every word, and this where it does not.
# docs/results.md shows how often each is right.
_LIKELY = 0.9
_SHORT, _OUTWEIGHS = 4, 0.8  # words, and a confidence
_LISTED_ELSEWHERE = 2.0  # An answer that another slot lists loses this much in log odds.


class Tools(NamedTuple):
    """What all the slots of a dictionary share."""

    exact: Matcher
    fuzzy: Matcher
    encoder: MappedEncoder
    scorer: Scorer

    @classmethod
    def of(cls, dictionary: Dictionary) -> "Tools":
        name = default_encoder(base_language(dictionary.language))
        # The bot has asked for the slot, which is context enough for an everyday word.
        dictionary = dictionary.model_copy(update={"everyday": {}})
        matchers = Matcher(dictionary), Matcher(dictionary, fuzzy=True)
        return cls(*matchers, mapped_encoder(name), Scorer.load(scorer_path(name)))


class SlotResolver:
    def __init__(self, dictionary: Dictionary, name: str, tools: Tools) -> None:
        self._name = name
        self._exact, self._fuzzy, self._encoder, self._scorer = tools
        self._language = language = base_language(dictionary.language)
        self._wording = wording_in(language)
        self._slot = slot = dictionary.ontology.slots.get(name)
        self._words = phrase_key(as_words((slot and slot.say) or name))
        values = choices_of(dictionary, name)
        self._indifferent = no_preference(dictionary, name, values, self._wording)
        self._choices = {choice.value: choice for choice in (*values, self._indifferent)}
        self._partial_names = PartialNames(values, language, self._wording)
        self._refused = {key for choice in self._choices.values() for key in choice.refused}
        self._has_numbers = any(c.isdigit() for choice in values for c in choice.said[0])
        # A word that tells a value apart is no mere subject: "card" in `card type`, beside `cash`.
        said = {word for choice in values for key in choice.said[:1] for word in key.split()}
        self._subject = [word for word in self._words.split() if word not in said]
        self._is_all_exact = all(choice.is_exact for choice in values)

    @cached_property
    def by_meaning(self) -> ByMeaning | None:
        """The encoder loads here, so a listed answer never waits for it."""
        if self._is_all_exact:
            return None
        choices = [*self._choices.values()]
        if self._slot and self._slot.kind == "boolean":  # The false value is the true one, denied.
            choices = [c for c in choices if c.value == self._slot.true_value] or choices
        idle = self._wording.filler | self._wording.small_talk | {"ok"}  # It is never empty.
        measurer = SlotMeasurer(self._words, choices, self._encoder, idle)
        return ByMeaning(measurer, self._scorer, self._language)

    def read(self, text: str, options: Sequence[str] | None) -> Reading:
        answer = Answer(text, self._language, self._wording)
        return self._as_boolean(
            self._unless_outweighed(self._listed(answer, self._exact, "listed"), answer)
            or self._common_word(answer)
            or self._refusal(answer)
            or self._yes_or_no(answer)
            or self._listed(answer, self._fuzzy, "typo")
            or self._position(answer, options)
            or self._part_of_a_name(answer.in_digits())
            or self._indifference(answer)
            or self._meaning(answer)
        )

    def _listed(self, answer: Answer, matcher: Matcher, how: How) -> Reading | None:
        own = [
            match._replace(value=self._indifferent.value) if match.value == DONTCARE else match
            for match in matcher.find(answer.text)
            if match.slot == self._name
        ]
        if not (mentions := counted_mentions(own, answer, self._choices, self._wording)):
            return None
        chosen = decisive(mentions, self._indifferent.value)
        is_whole = how == "listed" and not answer.content(without=map(_span, mentions))
        values = (match.value for match in chosen)
        return Reading.of_equals(how, values, 1.0 if is_whole else _LIKELY, chosen[0].negated)

    def _common_word(self, answer: Answer) -> Reading | None:
        """The matcher leaves the "may" of "I'd like may", but that is all that this answer says."""
        words = answer.content()
        if len(words) != 1 or words[0] not in words_in(self._language).homonyms_of_any_kind:
            return None
        return self._listed(Answer(words[0], self._language, self._wording), self._exact, "listed")

    def _unless_outweighed(self, listed: Reading | None, answer: Answer) -> Reading | None:
        """Decline a short phrase that holds one value and means another, as "home phone" may."""
        clauses = answer.core()
        is_short = len(clauses) == 1 and len(clauses[0]) <= _SHORT
        if not (listed and listed.how and is_short and listed.confidence < 1) or listed.negated:
            return listed
        whole = self._meaning(answer)
        if whole.how and whole.value != listed.value and whole.confidence >= _OUTWEIGHS:
            both = (listed.value or "", whole.value or "")
            return Reading.of_equals("listed", both, _LIKELY, negated=False)
        return listed

    def _refusal(self, answer: Answer) -> Reading | None:
        """Decline an answer that says nothing but a phrase that a person refused."""
        refused = list(answer.places_of(self._refused))
        return DECLINED if refused and not answer.content(without=refused) else None

    def _yes_or_no(self, answer: Answer) -> Reading | None:
        """A boolean slot is asked for with a question such as "Do you need parking?"."""
        if not (self._slot and self._slot.kind == "boolean" and answer.clauses):
            return None
        wording, true = self._wording, self._slot.true_value or ""
        yes, no = ([s for s, _ in answer.places_of(keys)] for keys in (wording.yes, wording.no))
        if answer.words[0].start not in yes + no or self._indifference(answer):
            return None
        return Reading("listed", {true: _LIKELY}, negated=answer.words[0].start in no)

    def _as_boolean(self, reading: Reading) -> Reading:
        """Turn a boolean slot's true value, negated, into its false one."""
        if self._slot and self._slot.kind == "boolean" and reading.negated and reading.how:
            true = self._slot.true_value
            others = [value for value in self._slot.values if value != true]
            if reading.value == true and len(others) == 1:
                return Reading(reading.how, {others[0]: reading.confidence})
        return reading

    def _position(self, answer: Answer, options: Sequence[str] | None) -> Reading | None:
        words, negated = self._without_denial(answer)
        for start, end in answer.places_of(self._wording.last_but_one):
            if set(words) <= set(phrase := phrase_key(answer.text[start:end]).split()):
                words = phrase  # The end of "last but one" looks like filler.
        count = len(options or ())
        place = position_in(words, count, self._language, self._wording, self._has_numbers)
        if place is None or (self._has_numbers and not options):
            return None
        if options and 1 <= place <= count:
            return Reading("position", {options[place - 1]: 1.0}, negated)
        return DECLINED

    def _part_of_a_name(self, answer: Answer) -> Reading | None:
        said, negated = self._without_denial(answer)
        words = [word for word in said if word not in self._wording.filler | self._wording.option]
        values = self._partial_names.values_with(words, MOST_ALTERNATIVES)
        if not values:
            return self._listed(answer, self._exact, "listed")  # "we are 3 people"
        reading = Reading.of_equals("listed", values, _LIKELY, negated)
        return reading if is_telling(words) else reading._replace(how=None)

    def _indifference(self, answer: Answer) -> Reading | None:
        """Find "I don't care" or a bare "any", in a clause that is about no other slot."""
        names = self._exact.slot_names(answer.text)
        own = self._own_names(answer)
        others = [name for name in names if (name.start, name.end) not in own]
        wording = self._wording
        for clause in answer.clauses:
            start, end = clause[0].start, clause[-1].end
            part = Answer(answer.text[start:end], self._language, wording)
            here = [(a - start, b - start) for a, b in own if start <= a < end]
            if not here and any(start <= name.start < end for name in others):
                continue
            bare = list(part.places_of(wording.anything))
            if any(part.places_of(wording.indifference)) or (
                bare and not part.content(bare + here)
            ):
                return Reading("listed", {self._indifferent.value: _LIKELY})
        return None

    def _meaning(self, answer: Answer) -> Reading:
        """Weigh the words that no list accounts for. "North, and no frills" loses its "north"."""
        matches = self._exact.find(answer.text)
        elsewhere = [_span(match) for match in matches if match.slot != self._name]
        names = [(name.start, name.end) for name in self._exact.slot_names(answer.text)]
        names += self._own_names(answer)
        clauses, doubt = answer.core(without=elsewhere), _LISTED_ELSEWHERE * bool(elsewhere)
        if not answer.content(without=elsewhere + names):
            if names:
                return DECLINED
            clauses = answer.core() or [[word.key for word in answer.words]]
        if not any(c.isalpha() for clause in clauses for word in clause for c in word):
            return DECLINED
        return self.by_meaning.read(clauses, doubt) if self.by_meaning else DECLINED

    def _own_names(self, answer: Answer) -> list[Span]:
        """Find the slot's names, and its name's words: "price" and "priced" for `price range`."""
        names = self._exact.slot_names(answer.text)
        return [(name.start, name.end) for name in names if name.slot == self._name] + [
            (word.start, word.end)
            for word in answer.words
            if any(is_form_of(word.key, own) for own in self._subject)
        ]

    def _without_denial(self, answer: Answer) -> tuple[list[str], bool]:
        """Split "not the first one" into its subject and its denial."""
        words = [word for clause in answer.core() for word in clause]
        negation = negation_in(self._language)
        for place in range(1, len(words)):
            if negation.denies(words[:place]):
                return words[place:], True
        return words, False


def _span(match: Match) -> Span:
    return match.start, match.end
