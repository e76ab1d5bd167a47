"""What the resolver's map learns from: slots whose rows each hold phrases that mean one value.

Nothing here comes from a bot's lists or from a corpus.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from dstdict.building.phrasebook.sections import Section, read_sections, sections_in
from dstdict.languages.folders import known_languages
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.wordnet import Synset, WordNet, find_wordnet

Slot = list[list[str]]
"""A row for each value. A row has the value's own words first, and then its phrases."""

_IN_USE = 2.7  # Zipf frequency
_MAIN_SENSE = 0.35
_MOST_IN_A_ROW = 10


def lessons() -> dict[str, list[Slot]]:
    return {
        "phrasebook": _slots(read_sections()),
        "wordnet": list(_wordnet_slots(find_wordnet())),
        "indirect answers": indirect_answers(),
    }


def other_languages() -> dict[str, list[Slot]]:
    """Give each language's phrasebook, but for English."""
    found = {code: _slots(read_sections(code)) for code in known_languages() if code != "en"}
    return {code: slots for code, slots in found.items() if slots}


def indirect_answers() -> list[Slot]:
    return _slots(sections_in(Path(__file__).with_name("indirect_answers.txt").read_text("utf-8")))


def _slots(sections: Iterable[Section]) -> list[Slot]:
    return [[list(row.phrases) for row in section.rows] for section in sections]


def _is_in_use(word: str) -> bool:
    """WordNet's phrases are left out, because most are obscure: "wind sleeve"."""
    return word.isalpha() and zipf(word, "en") >= _IN_USE


def _words(wordnet: WordNet, synset: Synset) -> list[str]:
    return [
        word
        for word in ([] if synset.is_name or synset.is_offensive else synset.words)
        if _is_in_use(word) and wordnet.share(word, synset.number) >= _MAIN_SENSE
    ]


def _family(wordnet: WordNet, synset: Synset) -> list[str]:
    """List a meaning's words, and then those of its kinds or, for an adjective, its shades."""
    if not (own := _words(wordnet, synset)):
        return []
    below = [wordnet.synset(n) for n in synset.hyponyms + synset.similar]
    below += [wordnet.synset(n) for kind in below for n in kind.hyponyms]
    kinds = {word for kind in below for word in _words(wordnet, kind)}
    commonest = sorted(kinds, key=lambda key: (-zipf(key, "en"), key))
    return list(dict.fromkeys([*own, *commonest]))[:_MOST_IN_A_ROW]


def _wordnet_slots(wordnet: WordNet) -> Iterator[Slot]:
    """Make a slot of the kinds of each thing, and of each pair of opposites."""
    groups: set[tuple[int, ...]] = set()
    for word in wordnet.words():
        for sense in wordnet.senses(word) if _is_in_use(word) else ():
            if sense.share < _MAIN_SENSE:
                continue
            for parent in wordnet.synset(sense.synset).hypernyms:
                groups.add(tuple(wordnet.synset(parent).hyponyms))
            for opposite in (o for a in sense.antonyms for o in wordnet.senses(a)):
                if word in opposite.antonyms:
                    groups.add(tuple(sorted((sense.synset, opposite.synset))))
    for group in sorted(groups):
        rows = [row for n in group if len(row := _family(wordnet, wordnet.synset(n))) > 1]
        if len(rows) > 1:
            yield rows
