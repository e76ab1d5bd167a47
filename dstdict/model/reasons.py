"""Why a phrase was turned down, or was not accepted unread.

Code compares reasons by their `Code`, and the ranker's weights name them by it. The message is
only for people: it becomes an entry's `reason`, and may be reworded freely.
"""

from enum import Enum, unique
from typing import NamedTuple


@unique
class Code(Enum):
    """A member's name is the stable code. Its value is the message, where `{}` is a sibling."""

    # building/rules/bars.py gives these.
    NEVER = "listed under never"
    IS_A_VALUE = "a value of this slot"
    NAMES_SIBLING = "names the sibling '{}'"  # blurring.py gives it too, for part of a phrase
    NEGATES_SIBLING = "negates the sibling '{}'"
    OPPOSITE = "an opposite"
    FUNCTION_WORD = "a bare function word"
    OFFENSIVE = "offensive"

    # building/rules/doubts.py lists the rules that give these.
    ANOTHER_NUMBER = "another number"
    FORM_OF_SIBLING = "a form of the sibling '{}'"
    PART_OF_SIBLING = "part of the sibling '{}'"
    CONTRACTION = "would also match a contraction"

    # building/selection/contests.py and building/slot_phrases.py give these.
    FITS_SIBLING_BETTER = "fits '{}' better"
    ALSO_FITS_VALUE = "also fits '{}'"
    ALSO_FITS_SLOT = "also fits another slot"

    # A review gives this one, in model/decisions.py.
    ACCEPTED_FOR_SIBLING = "accepted for '{}'"


class Reason(NamedTuple):
    code: Code
    sibling: str = ""

    @property
    def message(self) -> str:
        return self.code.value.format(self.sibling)
