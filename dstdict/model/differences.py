"""How one dictionary differs from another."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from dstdict.model.dictionary import SLOT_LISTS, Dictionary, Status
from dstdict.model.phrases import spelling_key


@dataclass(frozen=True)
class Change:
    """A change to a phrase or, without one, to a whole value. A moved phrase has an `origin`."""

    slot: str
    value: str
    phrase: str | None = None
    origin: str | None = None


@dataclass(frozen=True)
class Difference:
    added: tuple[Change, ...]
    removed: tuple[Change, ...]
    moved: tuple[Change, ...]

    def lines(self) -> list[str]:
        """Write a line for each value and kind of change, marked `+`, `-` or `~`."""
        lines = [
            *_grouped("+", self.added, "new value"),
            *_grouped("-", self.removed, "value gone"),
        ]
        return lines + [f"~ {c.slot}: {c.phrase}: {c.origin} -> {c.value}" for c in self.moved]

    def summary(self) -> str:
        kinds = {"added": self.added, "removed": self.removed, "moved": self.moved}
        counts = (f"{sum(bool(c.phrase) for c in kinds[kind]):,} {kind}" for kind in kinds)
        return ", ".join(counts)


def compare(old: Dictionary, new: Dictionary, statuses: Collection[Status]) -> Difference:
    before, after = _listed(old, statuses), _listed(new, statuses)
    gone: dict[tuple[str, str | None], list[Change]] = defaultdict(list)
    removed = dict.fromkeys(before[key] for key in before if key not in after)
    for change in removed:
        gone[change.slot, change.phrase and spelling_key(change.phrase)].append(change)
    added, moved = [], []
    for (slot, value, phrase), change in after.items():
        if (slot, value, phrase) in before:
            continue
        if phrase and gone[slot, phrase]:
            del removed[origin := gone[slot, phrase].pop(0)]
            moved.append(Change(slot, value, change.phrase, origin.value))
        else:
            added.append(change)
    return Difference(tuple(added), tuple(removed), tuple(moved))


def _listed(
    dictionary: Dictionary, statuses: Collection[Status]
) -> dict[tuple[str, str, str | None], Change]:
    listed: dict[tuple[str, str, str | None], Change] = {}
    for slot, values in dictionary.slots.items():
        own = {SLOT_LISTS.get(k, k): e for k, e in dictionary.slot_phrases.get(slot, {}).items()}
        for value, entries in (values | own).items():
            if value in values:
                listed[slot, value, None] = Change(slot, value)
            for phrase in (entry.phrase for entry in entries if entry.status in statuses):
                listed[slot, value, spelling_key(phrase)] = Change(slot, value, phrase)
    return listed


def _grouped(mark: str, changes: tuple[Change, ...], whole: str) -> Iterator[str]:
    for (slot, value), group in groupby(changes, lambda change: (change.slot, change.value)):
        phrases = [change.phrase for change in group]
        subject = f"{mark} {slot} > {value}" + f" ({whole})" * (None in phrases)
        yield f"{subject}: {', '.join(filter(None, phrases))}".removesuffix(": ")
