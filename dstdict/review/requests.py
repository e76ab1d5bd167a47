"""What the page may ask."""

from typing import Literal

from dstdict.model.decisions import Edit, Place
from dstdict.storage.schema import Phrase, Schema


class Decision(Schema):
    action: Literal["accept", "reject", "move"]
    part: Literal["slots", "slot_phrases"] = "slots"
    slot: Phrase
    value: Phrase
    phrases: tuple[Phrase, ...]
    to: Phrase | None = None
    # The next two say what the reviewer knew. Where one is given, nothing else is overruled.
    seen: Literal["undecided", "accepted", "rejected"] | None = None
    takes_from: tuple[Place, ...] | None = None

    @property
    def place(self) -> Place:
        return Place(self.part, self.slot, self.value)


class Undo(Schema):
    """The edits that a decision answered with."""

    edits: list[Edit]


class Subject(Schema):
    slot: Phrase
    value: str = ""


class Download(Schema):
    format: str
