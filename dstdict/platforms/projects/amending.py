"""Changing a part of one JSON or YAML text, while the rest keeps its quotes, escapes and lines."""

import re
from typing import NamedTuple

from dstdict.platforms.projects.spans import KEY, Spans
from dstdict.platforms.projects.splicing import Splice, to_json
from dstdict.storage.parsing import Location

_ENDS_UNQUOTED_TEXT = re.compile(r":(\s|$)|\s#")


class Amendment(NamedTuple):
    whole: str  # as it is now
    old: str  # If this is empty, `new` goes at the end.
    new: str

    @property
    def result(self) -> str:
        return self.whole.replace(self.old, self.new, 1) if self.old else self.whole + self.new


def amending(text: str, spans: Spans, location: Location, change: Amendment) -> Splice:
    """Where the text's own style cannot hold the change, it is written anew in double quotes."""
    start, end, is_block = spans[location]
    written, style = text[start:end], text[start]
    anew = Splice(start, end, to_json(change.result))
    if is_block and (body := re.search(r"\n( +)\S", written)):
        margin = body[1]
    else:
        key = spans[(*location, KEY)].start
        margin = " " * (key - text.rfind("\n", 0, key) + 1)
        fits_unquoted = (
            spans[location[:-1]].is_block
            and style not in "|>&!"
            and not _ENDS_UNQUOTED_TEXT.search(change.new)
        )
        if style not in "\"'" and not fits_unquoted:
            return anew

    def escaped(part: str) -> str:
        if style == '"':
            return to_json(part)[1:-1]
        # Every style but `|` reads one line end as a space, so it needs one more.
        breaks = r"\g<0>" + "\n" * (style != "|") + margin
        return re.sub("\n+", breaks, part.replace("'", "''") if style == "'" else part)

    old = escaped(change.old)
    at = written.find(old) if old else len(written) - (style in "\"'")
    return Splice(start + at, start + at + len(old), escaped(change.new)) if at >= 0 else anew
