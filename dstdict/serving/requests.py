"""What a client may ask."""

from typing import Annotated

from pydantic import Field

from dstdict.serving.plumbing import MAX_TEXT_LENGTH
from dstdict.storage.schema import Phrase, Schema

Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH, description="What the user said.")]


class Sentence(Schema):
    text: Text


class Question(Schema):
    slot: Annotated[Phrase, Field(description="The slot that the bot asked for.")]
    text: Text
    options: Annotated[
        list[Phrase] | None, Field(description="The values that the bot offered, in order.")
    ] = None
