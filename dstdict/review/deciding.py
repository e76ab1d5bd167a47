"""Applying the page's decision, without overruling anything that the reviewer has not seen."""

from dataclasses import dataclass, field

from dstdict.errors import InputError
from dstdict.matching.listed import own_names
from dstdict.model.decisions import Draft, Place
from dstdict.model.phrases import phrase_key
from dstdict.review.requests import Decision


@dataclass(frozen=True)
class Contest:
    """Other lists have the phrase. If it is a sibling's own name, it cannot be taken."""

    phrase: str
    holders: list[Place]
    is_name: bool


@dataclass
class Outcome:
    """What became of each phrase. Only those in `decided` were changed."""

    decided: list[str] = field(default_factory=list)  # as their list spells them
    decided_elsewhere: list[str] = field(default_factory=list)
    contests: list[Contest] = field(default_factory=list)


def decide(draft: Draft, decision: Decision) -> Outcome:
    place = target = decision.place
    if decision.action == "move":
        if decision.to is None:
            raise InputError("a move needs a value to go to", "Name it under `to`.")
        target = Place("slots", place.slot, decision.to)
    names, outcome = own_names(draft.original, place.slot), Outcome()
    for phrase in decision.phrases:
        if _was_decided_elsewhere(draft, decision, phrase):
            outcome.decided_elsewhere.append(phrase)
        elif contest := _contest(draft, decision, target, phrase, names):
            outcome.contests.append(contest)
        else:
            _apply(draft, decision, target, phrase)
            entry = draft.find(target, phrase)
            outcome.decided.append(entry.phrase if entry else phrase)
    return outcome


def _was_decided_elsewhere(draft: Draft, decision: Decision, phrase: str) -> bool:
    """A decision that agrees with the file passes, so sending one twice does no harm."""
    entry = draft.find(decision.place, phrase)
    if decision.seen is None or entry is None or not entry.reviewed:
        return False
    wanted = "accepted" if decision.action == "accept" else "rejected"
    return entry.status not in (decision.seen, wanted, "suggested")


def _contest(
    draft: Draft, decision: Decision, target: Place, phrase: str, names: dict[str, str]
) -> Contest | None:
    if decision.action == "reject" or decision.takes_from is None or not target.means_a_value:
        return None
    named = names.get(phrase_key(phrase))
    if named is not None and (owner := Place("slots", target.slot, named)) != target:
        return Contest(phrase, [owner], is_name=True)
    holders = dict.fromkeys(
        place
        for place, entry in draft.claims(target, phrase)
        if entry.status == "accepted" and place != decision.place
    )
    is_settled = set(holders) <= set(decision.takes_from)
    return None if is_settled else Contest(phrase, [*holders], is_name=False)


def _apply(draft: Draft, decision: Decision, target: Place, phrase: str) -> None:
    if decision.action != "accept":
        draft.reject(decision.place, phrase)
    if decision.action != "reject":
        losers = {decision.place, *(decision.takes_from or ())}
        for place, entry in draft.claims(target, phrase):
            if place in losers and entry.status == "accepted":
                draft.reject(place, entry.phrase)
        draft.accept(target, phrase)
