"""Services: the parts of an assistant, such as hotels and buses, that have slots of their own.

A slot belongs to the service that starts its name: `Buses_1.seats`, or `hotel-area`. A turn may
name the services that it is about, and then only their slots are *in play*. So "two" is read as a
number of seats while the user talks of buses, and not also as a number of rooms.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from dstdict.matching.matcher import Matcher
from dstdict.model.dictionary import Dictionary
from dstdict.tracking.dialogues import Dialogue

Services = tuple[str, ...]

_SEPARATORS = ".-"
_MOST_MATCHERS = 512  # Schema-Guided's turns have a few hundred combinations of services.


def belongs_to(slot: str, service: str) -> bool:
    return slot.casefold().startswith(tuple(service.casefold() + mark for mark in _SEPARATORS))


@lru_cache(2**16)
def is_in_play(slot: str, services: Services) -> bool:
    """A turn that names no service is about all slots. A slot that names none is always in play."""
    if not services or not any(mark in slot for mark in _SEPARATORS):
        return True
    return any(belongs_to(slot, service) for service in services)


def without_service(slot: str, services: Services) -> str:
    """Return the name that the slot has within its service: `seats` for `Buses_1.seats`."""
    return next((slot[len(s) + 1 :] for s in services if belongs_to(slot, s)), slot)


def services_in(dialogues: Iterable[Dialogue]) -> list[str]:
    return sorted({service for d in dialogues for turn in d.turns for service in turn.services})


class Matchers:
    """A matcher for each combination of services, so that no other slot's phrase hides theirs."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self.slots = lru_cache(_MOST_MATCHERS)(self._slots)
        self.of = lru_cache(_MOST_MATCHERS)(self._matcher)

    def _slots(self, services: Services) -> Sequence[str]:
        return [slot for slot in self._dictionary.slots if is_in_play(slot, services)]

    def _matcher(self, services: Services) -> Matcher:
        slots = {slot: self._dictionary.slots[slot] for slot in self.slots(services)}
        return Matcher(self._dictionary.model_copy(update={"slots": slots}))
