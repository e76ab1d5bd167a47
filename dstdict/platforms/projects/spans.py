"""Where each part of a JSON or YAML text starts and ends."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import yaml

from dstdict.storage.files import tidy
from dstdict.storage.parsing import Location, yaml_events

KEY = -1
"""The step from a mapping's value to the key that it stands under."""

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s{}\[\],:"]++')


class Span(NamedTuple):
    start: int
    end: int
    is_block: bool = False  # It is laid out by indentation, and not by brackets or quotes.


Spans = dict[Location, Span]


def json_spans(text: str) -> Spans:
    """Find the span of every part of `text`, which must be valid JSON."""
    spans: Spans = {}
    tokens = _JSON_TOKEN.finditer(text)

    def visit(first: re.Match[str], location: Location) -> None:
        last, count = first, 0
        while first[0] in "[{" and (last := next(tokens))[0] not in "]}":
            if first[0] == "[":
                visit(last, (*location, count))
                count += 1
            else:
                inner = (*location, json.loads(last[0]) if "\\" in last[0] else last[0][1:-1])
                spans[(*inner, KEY)] = Span(*last.span())
                visit(next(tokens), inner)
        spans[location] = Span(first.start(), last.end())

    visit(next(tokens), ())
    return spans


def yaml_spans(text: str) -> Spans:
    """Find the spans of one valid YAML document. What an alias stands for has no span there."""
    spans: Spans = {}
    events: Iterator[Any] = yaml_events(text)

    def visit(first: Any, location: Location) -> int:
        start, end = first.start_mark.index, first.end_mark.index
        is_block = getattr(first, "style", "") in ("|", ">")
        if is_block:
            end = start + len(text[start:end].rstrip())
        elif isinstance(first, yaml.CollectionStartEvent):
            is_block, count = not first.flow_style, 0
            while not isinstance(event := next(events), yaml.CollectionEndEvent):
                if isinstance(first, yaml.SequenceStartEvent):
                    end = visit(event, (*location, count))
                    count += 1
                else:
                    visit(event, (*location, tidy(event.value), KEY))
                    end = visit(next(events), (*location, tidy(event.value)))
            end = end if is_block else cast(Any, event).end_mark.index
        spans[location] = Span(start, end, is_block)
        return end

    visit(next(event for event in events if isinstance(event, yaml.NodeEvent)), ())
    return spans
