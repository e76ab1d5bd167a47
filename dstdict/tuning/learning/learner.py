"""Adding learned entries to a dictionary, and training a tracker that does not overtrust them.

A learned phrase is nearly always right in the turns that it came from, and those turns seldom lack
one. A tracker that was trained so would expect the same of new users. So the training dialogues are
dealt into folds, and each fold is read with a stand-in for the dictionary, whose phrases were
learned from the other folds alone.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from pydantic import TypeAdapter

from dstdict.building.selection.carrying import Claim, claims_in, with_entries, without_sources
from dstdict.model.dictionary import LEARNED_SOURCES, Dictionary
from dstdict.storage.cache import cached, code_fingerprint, fingerprint
from dstdict.tracking.dialogues import Dialogue
from dstdict.tuning.learning.choosing import choose_phrases
from dstdict.tuning.learning.counting import Index, Tally
from dstdict.tuning.learning.endings import other_forms
from dstdict.tuning.learning.utterances import read_utterances

_FOLDS = 5
_CLAIMS = TypeAdapter(list[list[Claim]])


class Learner:
    def __init__(self, training: Sequence[Dialogue]) -> None:
        self._training = training

    @cached_property
    def _corpus(self) -> str:
        data = [(d.turns, [label.goal for label in d.labels]) for d in self._training]
        return fingerprint(ascii(data))

    def learn(self, dictionary: Dictionary) -> list[Claim]:
        """Return suggested entries for what the dictionary misses in the training dialogues."""
        return self._learn(dictionary, [None])[0]

    def stand_ins(self, dictionary: Dictionary) -> list[Dictionary]:
        """Return a dictionary for each fold, or none if no learned entry is accepted."""
        if not (accepted := accepted_learned(dictionary)):
            return []
        cut_off = _implied_cut_off(dictionary)
        confirmed = {(slot, value, e.key) for slot, value, e in accepted if e.reviewed}
        base = without_sources(dictionary, LEARNED_SOURCES, even_confirmed=True)
        return [with_learned(base, c, cut_off, confirmed) for c in self._learn(base, range(_FOLDS))]

    def _learn(self, dictionary: Dictionary, held_out: Sequence[int | None]) -> list[list[Claim]]:
        """Learn once without each of these folds. None leaves nothing out."""

        def make() -> list[list[Claim]]:
            index = Index(read_utterances(self._training, dictionary), dictionary)
            results = []
            for fold in held_out:
                tally = Tally(index, index.dialogues % _FOLDS != fold)
                learned = list(choose_phrases(index, tally))
                results.append([*learned, *other_forms(learned, dictionary, index, tally)])
            return results

        entries = sorted((s, v, e.key, e.status, e.reviewed) for s, v, e in claims_in(dictionary))
        ontology = dictionary.ontology.model_dump_json()
        key = self._corpus, ontology, entries, [*held_out], code_fingerprint()
        return cached("learned", key, make, _CLAIMS.dump_json, _CLAIMS.validate_json)


def accepted_learned(dictionary: Dictionary) -> list[Claim]:
    claims = claims_in(dictionary)
    return [
        (slot, value, e) for slot, value, e in claims if e.is_learned and e.status == "accepted"
    ]


def with_learned(
    dictionary: Dictionary,
    learned: Iterable[Claim],
    cut_off: float,
    confirmed: Collection[tuple[str, str, str]] = (),
) -> Dictionary:
    """Add the entries, and accept those that reach the cut-off or that a reviewer `confirmed`."""
    claims = []
    for slot, value, entry in sorted(learned, key=lambda claim: -(claim[2].score or 0)):
        passes = not entry.reason and (entry.score or 0) >= cut_off
        if is_confirmed := (slot, value, entry.key) in confirmed:
            entry = entry.model_copy(update={"reviewed": True})
        if passes or is_confirmed:
            entry = entry.model_copy(update={"status": "accepted"})
        claims.append((slot, value, entry))
    return with_entries(dictionary, claims)


def _implied_cut_off(dictionary: Dictionary) -> float:
    """Return the lowest cut-off that accepts the learned entries that are accepted, and no others.

    It is read from the entries, so that `evaluate` trains the same tracker as `tune` did. The
    lowest is taken because a phrase scores less when a fold is left out.
    """
    entries = [e for _, _, e in claims_in(dictionary) if e.is_learned and not e.reviewed]
    scores = [(entry.score or 0, entry.status) for entry in entries if not entry.reason]
    least = min((score for score, status in scores if status == "accepted"), default=math.inf)
    return math.nextafter(max((score for score, _ in scores if score < least), default=0), math.inf)
