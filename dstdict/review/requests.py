"""What the page may ask."""

from typing import Literal

from dstdict.errors import InputError
from dstdict.model.decisions import Draft, Edit, Place
from dstdict.storage.schema import Phrase, Schema


class Decision(Schema):
    action: Literal["accept", "reject", "move"]
    part: Literal["slots", "slot_phrases"] = "slots"
    slot: Phrase
    value: Phrase
    phrases: tuple[Phrase, ...]
    to: Phrase | None = None

    def apply(self, draft: Draft) -> None:
        place = Place(self.part, self.slot, self.value)
        if self.action == "move" and self.to is None:
            raise InputError("a move needs a value to go to", "Name it under `to`.")
        for phrase in self.phrases:
            if self.action == "move" and self.to:
                draft.move(place, phrase, self.to)
            else:
                (draft.accept if self.action == "accept" else draft.reject)(place, phrase)


class Undo(Schema):
    """The edits that a decision answered with."""

    edits: list[Edit]

    def apply(self, draft: Draft) -> None:
        draft.undo(self.edits)


class Subject(Schema):
    slot: Phrase
    value: str = ""


class Download(Schema):
    format: str
