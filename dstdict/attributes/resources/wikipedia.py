"""The words of Wikipedia's lead sections, from WikiExtractor's output or JSON lines."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from dstdict.attributes import resources
from dstdict.attributes.resources.bags import Bags, content_words
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.errors import InputError
from dstdict.model.phrases import phrase_key
from dstdict.progress import track
from dstdict.storage.bundles import cached_arrays
from dstdict.storage.cache import code_fingerprint
from dstdict.storage.documents import expecting
from dstdict.storage.files import digest, dump_lines
from dstdict.storage.parsing import parse_json

_DOCUMENT_START = re.compile(r'<doc .*title="([^"]*)"')
_HEADING = re.compile(r"Section::::.*|==.*|\S+( \S+){0,3}")
_MOST_PARAGRAPHS = 3  # some versions of WikiExtractor drop the headings that would end a lead
_LAYOUT = "Name WikiExtractor's output, or JSON lines that each have a `title` and a `text`."


def read_leads(paths: Sequence[Path], terms: Terms) -> Bags:
    key = digest(*paths), terms.fingerprint, code_fingerprint(resources)
    return Bags(**cached_arrays("wikipedia", key, lambda: vars(_index(paths, terms))))


def _index(paths: Sequence[Path], terms: Terms) -> Bags:
    leads: dict[int, list[int]] = {}
    for title, text in track(_articles(paths), "Reading Wikipedia, once"):
        row = terms.row(title)
        # `Cats` is a musical, and stands in only while there is no `Cat`.
        if row != UNKNOWN and (row not in leads or terms.roots[row] == phrase_key(title)):
            leads[row] = content_words(lead_of(title, text), terms)
    if not leads:
        raise InputError("has no article on any term", _LAYOUT, paths[0])
    return Bags.of(leads, len(terms))


def lead_of(title: str, text: str) -> str:
    paragraphs = [line for raw in text.split("\n") if (line := raw.strip()) and line != title]
    further = takewhile(lambda line: not _HEADING.fullmatch(line), paragraphs[1:_MOST_PARAGRAPHS])
    return " ".join([*paragraphs[:1], *further])


def _articles(paths: Sequence[Path]) -> Iterator[tuple[str, str]]:
    title: str | None = None
    body: list[str] = []
    for path, number, line in dump_lines(paths):
        if title is not None:
            if line.startswith("</doc>"):
                yield title, html.unescape("\n".join(body))
                title = None
            elif len(body) <= _MOST_PARAGRAPHS:
                body.append(line)
        elif start := _DOCUMENT_START.match(line):
            title, body = html.unescape(start[1]), []
        elif line.lstrip().startswith("{"):
            record = parse_json(line, path, number)
            with expecting("an article", path, f"line {number}"):
                article = record["title"].strip(), record["text"].strip()
            yield article
        else:
            raise InputError("is not an article", _LAYOUT, path, number)
    if title is not None:
        raise InputError(f"ends within the article '{title}'", "Extract it again.", path)
