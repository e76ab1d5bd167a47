"""What an answer was taken to mean."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

How = Literal["listed", "typo", "position", "meaning"]

MOST_ALTERNATIVES = 5
_WORTH_OFFERING = 0.02  # A less likely value is no alternative.


@dataclass(frozen=True)
class Alternative:
    value: str
    confidence: float


@dataclass(frozen=True)
class Resolution:
    """If `value` is None the resolver declined, and `alternatives` are what the bot might offer."""

    text: str
    slot: str
    value: str | None = None
    confidence: float = 0.0
    how: How | None = None
    negated: bool = False
    alternatives: tuple[Alternative, ...] = ()


class Reading(NamedTuple):
    """What one step makes of an answer, before the caution is applied."""

    how: How | None  # If it is None, the step forbids a choice, whatever the chances.
    chances: dict[str, float]  # These are by value, the likeliest first.
    negated: bool = False

    @classmethod
    def of_equals(cls, how: How, values: Iterable[str], chance: float, negated: bool) -> "Reading":
        """Choose the value if there is only one, and otherwise share the chance among them."""
        found = list(dict.fromkeys(values))
        chances = {value: chance / len(found) for value in found}
        return cls(how if len(found) == 1 else None, chances, negated)

    @property
    def value(self) -> str | None:
        return next(iter(self.chances), None)

    @property
    def confidence(self) -> float:
        return round(next(iter(self.chances.values()), 0.0), 3)

    def resolution(self, text: str, slot: str, min_confidence: float) -> Resolution:
        ranked = [
            Alternative(v, round(c, 3)) for v, c in self.chances.items() if c >= _WORTH_OFFERING
        ]
        if not (self.how and self.value is not None and self.confidence >= min_confidence):
            return Resolution(
                text,
                slot,
                negated=self.negated and bool(ranked),
                alternatives=(*ranked[:MOST_ALTERNATIVES],),
            )
        others = (*ranked[1 : 1 + MOST_ALTERNATIVES],)
        return Resolution(text, slot, self.value, self.confidence, self.how, self.negated, others)


DECLINED = Reading(None, {})
