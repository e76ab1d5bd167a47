"""Endings that users put on several values, given to the values that they have not said so yet.

If "indisches" goes with `indisch` and "spanisches" with `spanisch`, then `polnisch` gets
"polnisches", though no training dialogue has it. A new form must be a word of the language.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from rapidfuzz.distance import Prefix

from dstdict.building.selection.carrying import Claim
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.spoken_slots import spoken_slots
from dstdict.model.dictionary import LEARNED_ENDING, Dictionary, Entry
from dstdict.model.phrases import Pair
from dstdict.tuning.learning.counting import Index, Tally
from dstdict.tuning.settings import LEAST_LEARNED_SCORE

Words = dict[Pair, dict[str, float]]
"""Each value's single words, with their scores."""

_SHORTEST_STEM = 4  # letters
_TAIL = 2  # A rule changes a word's last letters, this many, and applies to words that end alike.
_LEAST_VALUES = 2  # An ending that only one value has is no rule.
_LEAST_SCORE = 0.4  # A less sure phrase neither makes a rule nor gets forms.
_PRIOR_TURNS = 2  # A form keeps its word's score, unless more turns than this speak against it.


def other_forms(
    learned: Sequence[Claim], dictionary: Dictionary, index: Index, tally: Tally
) -> Iterator[Claim]:
    """Yield a suggested entry for each new form of a value, or of a word learned for it."""
    words, language = _words(learned, dictionary), dictionary.ontology.base_language
    rules = _rules(words, dictionary, tally)
    taken = {entry.key for _, _, entry in learned}
    taken |= {entry.key for _, _, entry in dictionary.entries() if entry.status == "accepted"}
    best: dict[str, tuple[float, Pair]] = {}
    for pair, scores in words.items():
        for word, score in scores.items():
            for tail, values in rules.get(word[-_TAIL:], {}).items():
                form = word[:-_TAIL] + tail
                if form in taken or not zipf(form, language) or not index.priors.allows(form, pair):
                    continue
                prior = score * values / (values + 0.5)
                right, said = map(
                    index.weight, (tally.right_rows(form, pair), tally.rows_with(form))
                )
                claim = (right + _PRIOR_TURNS * prior) / (said + _PRIOR_TURNS), pair
                best[form] = max(claim, best.get(form, claim))
    for form, (score, pair) in sorted(best.items()):
        if score >= LEAST_LEARNED_SCORE:
            entry = Entry(
                phrase=form,
                status="suggested",
                sources=(LEARNED_ENDING,),
                score=round(score, 3),
                reviewed=False,
            )
            yield *pair, entry


def _words(learned: Sequence[Claim], dictionary: Dictionary) -> Words:
    slots = [slot for slot in spoken_slots(dictionary.ontology) if slot.kind != "names"]
    words = {(slot.name, value.name): {value.words: 1.0} for slot in slots for value in slot.values}
    rejected = {
        (slot, value, entry.key)
        for slot, value, entry in dictionary.entries()
        if entry.reviewed and entry.status == "rejected"
    }
    for slot, value, entry in learned:
        is_sure = entry.score and entry.score >= _LEAST_SCORE
        if is_sure and (slot, value) in words and (slot, value, entry.key) not in rejected:
            words[slot, value][entry.key] = entry.score or 0
    return {
        pair: {w: score for w, score in scores.items() if w.isalpha() and len(w) > _SHORTEST_STEM}
        for pair, scores in words.items()
    }


def _rules(words: Words, dictionary: Dictionary, tally: Tally) -> dict[str, dict[str, int]]:
    """Return, for a word's tail, each tail that takes its place, and in how many values it does."""
    values: dict[str, dict[str, set[Pair]]] = defaultdict(lambda: defaultdict(set))
    for pair, scores in words.items():
        accepted = (e.key for e in dictionary.slots[pair[0]][pair[1]] if e.status == "accepted")
        said = {key for key in accepted if key.isalpha() and len(tally.right_rows(key, pair))}
        for word, form in permutations(sorted({*scores, *said}), 2):
            stem = Prefix.similarity(word, form)
            if stem >= max(_SHORTEST_STEM, len(word) - _TAIL, len(form) - _TAIL):
                values[word[-_TAIL:]][form[len(word) - _TAIL :]].add(pair)
    return {
        old: {new: len(pairs) for new, pairs in tails.items() if len(pairs) >= _LEAST_VALUES}
        for old, tails in values.items()
    }
