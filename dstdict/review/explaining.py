"""What the page tells a reviewer who knows the business, and has read no manual."""

from collections.abc import Iterable, Iterator

from dstdict.building.candidates.table import SOURCES
from dstdict.matching.listed import own_names
from dstdict.model.decisions import Place
from dstdict.model.dictionary import USER, Dictionary
from dstdict.model.reasons import Code
from dstdict.platforms import PLATFORMS
from dstdict.platforms.plain import WRITERS

SOURCE_NAMES = {USER: "your own lists", "spelling": "a spelling variant"} | {
    s.name: s.everyday_label or s.label for s in SOURCES
}

_PLAIN_FORMATS = {"json": "Plain lists (JSON)", "csv": "Spreadsheet (CSV)"}
FORMAT_NAMES = {name: _PLAIN_FORMATS.get(name, name) for name in WRITERS} | {
    name: platform.title for name, platform in PLATFORMS.items()
}

# Each of these follows "Take care:". A reason that is not here is shown as the build wrote it.
_REASONS = {
    Code.NEVER: "your own lists say that it never means this",
    Code.IS_A_VALUE: "it is the name of another value",
    Code.NAMES_SIBLING: "it mentions another value, “{}”",
    Code.NEGATES_SIBLING: "it only says that the answer is not “{}”",
    Code.OPPOSITE: "it may mean the opposite",
    Code.FUNCTION_WORD: "it is a small word that turns up in many sentences",
    Code.OFFENSIVE: "it may give offence",
    Code.ANOTHER_NUMBER: "it names another number",
    Code.FORM_OF_SIBLING: "it is a form of another value, “{}”",
    Code.PART_OF_SIBLING: "it is part of another value, “{}”",
    Code.CONTRACTION: "it looks like a common word without its apostrophe, as “ill” does",
    Code.FITS_SIBLING_BETTER: "it seems to fit “{}” better",
    Code.ALSO_FITS_VALUE: "it could also mean “{}”",
    Code.ALSO_FITS_SLOT: "it could also be about something else that the bot asks",
    Code.ACCEPTED_FOR_SIBLING: "it was accepted for “{}”",
}
REASONS = {code.value: words for code, words in _REASONS.items()}


def still_recognised(dictionary: Dictionary, places: Iterable[Place]) -> Iterator[list[str]]:
    """Yield `[*place, phrase, why]` for each rejection that does not stop its phrase matching."""
    names: dict[str, dict[str, str]] = {}
    for place in places:
        entries = place.entries_in(dictionary)
        if not (rejected := [e for e in entries if e.reviewed and e.status == "rejected"]):
            continue
        if place.slot not in names:
            names[place.slot] = own_names(dictionary, place.slot)
        accepted = {entry.key: entry.phrase for entry in entries if entry.status == "accepted"}
        for entry in rejected:
            if place.part == "slots" and names[place.slot].get(entry.key) == place.value:
                why = (
                    "It is the value's own name, so it is still recognised here. A download keeps"
                    f" only the name as it is written, “{place.value}”, which the bot needs."
                )
                yield [*place, entry.phrase, why]
            elif entry.key in accepted:
                why = f"It is still recognised, because “{accepted[entry.key]}” is accepted."
                yield [*place, entry.phrase, why]
