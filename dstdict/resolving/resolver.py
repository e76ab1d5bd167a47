"""The public face of resolving: a dictionary in, and then a resolution for each answer."""

from collections.abc import Sequence

from dstdict.errors import InputError, suggest
from dstdict.model.dictionary import Dictionary
from dstdict.resolving.resolution import Resolution
from dstdict.resolving.slot_resolver import SlotResolver, Tools
from dstdict.storage.files import StrPath


class Resolver:
    """Chooses the value that an answer means, or declines. Threads may share one.

    A choice needs `min_confidence`, from 0 to 1. Raise it to be wrong less often, and to decline
    more. The default was fitted with the scorer.
    """

    def __init__(
        self, dictionary: Dictionary | StrPath, *, min_confidence: float | None = None
    ) -> None:
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(
                f"the confidence {min_confidence} is not a probability", "Give one from 0 to 1."
            )
        if not isinstance(dictionary, Dictionary):
            dictionary = Dictionary.load(dictionary)
        self._dictionary = dictionary
        self._tools = tools = Tools.of(dictionary)
        self._least = tools.scorer.min_confidence if min_confidence is None else min_confidence
        self._slots: dict[str, SlotResolver] = {}

    def resolve(self, slot: str, text: str, options: Sequence[str] | None = None) -> Resolution:
        """Resolve an answer to a question about `slot`.

        `options` are the values that the bot offered, in order. They give "the second one" its
        meaning, and the user may still name any other value.
        """
        if not isinstance(text, str):
            raise InputError(f"the answer {text!r} is not text", "Pass it as a string.")
        # A tool's argument takes the tool's name only where two tools disagree about its values.
        if slot not in self._dictionary.slots and slot.partition(".")[2] in self._dictionary.slots:
            slot = slot.partition(".")[2]
        steps = self._steps(slot)
        values = self._dictionary.slots[slot]
        for option in options or ():
            if option not in values:
                problem = f"the option '{option}' is not a value of '{slot}'"
                raise InputError(problem, suggest(option, values))
        return steps.read(text, options).resolution(text, slot, self._least)

    def prepare(self) -> None:
        """Load the encoder and encode every slot now, so that no answer has to wait for that."""
        for slot in self._dictionary.slots:
            _ = self._steps(slot).by_meaning

    def _steps(self, slot: str) -> SlotResolver:
        if slot not in self._slots:
            if slot not in self._dictionary.slots:
                remedy = suggest(slot, self._dictionary.slots)
                raise InputError(f"the dictionary has no slot '{slot}'", remedy)
            self._slots[slot] = SlotResolver(self._dictionary, slot, self._tools)
        return self._slots[slot]
