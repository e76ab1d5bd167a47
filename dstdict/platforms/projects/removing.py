"""Taking items out of a JSON or YAML text. Comments and the layout of the rest stay."""

import re
from collections.abc import Collection, Iterator, Sequence

from dstdict.platforms.projects.spans import KEY, Span, Spans
from dstdict.platforms.projects.splicing import Splice
from dstdict.storage.parsing import Location

_COMMENT = re.compile(r"#[^\n]*")
_QUOTED_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'|(?<=\s)(#.*)""")


def removing(
    text: str,
    spans: Spans,
    location: Location,
    steps: Sequence[str | int],
    gone: Collection[str | int],
) -> Iterator[Splice]:
    """Yield the splices that take `gone` out of the collection whose keys or places are `steps`."""
    whole, items = spans[location], [_item(spans, location, step) for step in steps]
    is_gone = [step in gone for step in steps]
    if whole.is_block:
        for item, step in zip(items, steps, strict=True):
            if step in gone:
                yield _lines_of(text, item, has_dash=isinstance(step, int))
        if all(is_gone):  # With no items, YAML would read nothing where a list should be.
            colon = text.index(":", spans[(*location, KEY)].end)
            yield Splice(colon + 1, colon + 1, " []")
    elif all(is_gone):
        yield _cut(text, whole.start + 1, whole.end - 1, items)
    else:
        first_kept = is_gone.index(False)
        for place, item in enumerate(items):
            if place < first_kept:  # It takes the comma after it, and later items the one before.
                yield _cut(text, item.start, items[place + 1].start, [item])
            elif is_gone[place]:
                yield _cut(text, items[place - 1].end, item.end, [item])


def _item(spans: Spans, location: Location, step: str | int) -> Span:
    value = spans[(*location, step)]
    return Span(spans[(*location, step, KEY)].start, value.end) if isinstance(step, str) else value


def _cut(text: str, start: int, end: int, items: Sequence[Span]) -> Splice:
    """Remove a stretch of a bracketed list, but for the comments between its `items`."""
    edges = [start, *(edge for item in items for edge in item[:2]), end]
    gaps = "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    margin = gaps.rpartition("\n")[2].replace(",", "")
    return Splice(start, end, "".join(f" {found}\n{margin}" for found in _COMMENT.findall(gaps)))


def _lines_of(text: str, item: Span, has_dash: bool) -> Splice:
    """Remove an indented item's lines. Each comment among them stays, on a line of its own."""
    start = text.rfind("-", 0, item.start) if has_dash else item.start
    line_start = text.rfind("\n", 0, start) + 1
    line_end = found if (found := text.find("\n", item.end)) >= 0 else len(text)
    margin = text[line_start:start]
    comments = list(filter(None, _QUOTED_OR_COMMENT.findall(text, start, line_end)))
    if comments or margin.strip():  # A key may share its line with a dash: `- synonyms: [a]`.
        return Splice(start, line_end, f"\n{' ' * len(margin)}".join(comments))
    return Splice(line_start - 1, line_end, "") if line_start else Splice(0, line_end + 1, "")
