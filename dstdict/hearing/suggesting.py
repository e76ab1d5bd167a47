"""Putting the proposals of `gaps` into a dictionary, as suggested entries for the review."""

from dstdict.building.selection.carrying import with_entries
from dstdict.hearing.report import Gaps
from dstdict.model.dictionary import HEARD, Dictionary, Entry


def with_proposals(dictionary: Dictionary, found: Gaps) -> Dictionary:
    """Add each spelling, as the matcher needs each. One that was heard before gets a new count."""
    claims = [
        (
            gap.slot,
            gap.value,
            Entry(
                phrase=spelling.phrase,
                status="suggested",
                sources=(HEARD,),
                score=gap.confidence,
                count=spelling.count,
                example=spelling.example,
                reviewed=False,
            ),
        )
        for gap in found.phrases
        if gap.slot and gap.value
        for spelling in gap.spellings
    ]
    return with_entries(dictionary, claims)
