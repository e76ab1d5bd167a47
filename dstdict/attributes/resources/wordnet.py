"""The words that WordNet has on each term."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from dstdict.attributes import resources
from dstdict.attributes.resources.bags import Bags, content_words
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.lexicon.wordnet import Sense, Synset, WordNet
from dstdict.model.phrases import phrase_key
from dstdict.progress import track
from dstdict.storage.bundles import cached_arrays
from dstdict.storage.cache import code_fingerprint

_SENSES_THAT_INHERIT = 2
_GENERATIONS, _GENERATIONS_WITH_GLOSSES = 5, 3

# The synsets whose words count, and those whose glosses count.
Expand = Callable[[WordNet, list[Synset]], tuple[list[int], list[int]]]


def senses_of_terms(wordnet: WordNet, terms: Terms) -> Iterator[tuple[int, list[Sense]]]:
    """WordNet spells `air-cooled` and `devil's food` with marks that a term's key lacks."""
    spelt = {phrase_key(word): word for word in wordnet.words() if not word.isalpha()}
    for row, root in enumerate(terms.roots):
        if senses := wordnet.senses(root) or wordnet.senses(spelt.get(root, "")):
            yield row, senses


def read_entries(wordnet: WordNet, terms: Terms) -> Bags:
    """As in the paper: synonyms, those of connected synsets, and the glosses' words."""
    return _bags(wordnet, terms, entry_synsets)


def read_ancestry(wordnet: WordNet, terms: Terms) -> Bags:
    """What a noun inherits: a robin has the parts and the gloss of a bird."""
    return _bags(wordnet, terms, ancestry_synsets)


def entry_synsets(wordnet: WordNet, synsets: list[Synset]) -> tuple[list[int], list[int]]:
    own = [synset.number for synset in synsets]
    connected = (
        s.hypernyms + s.hyponyms + s.similar + s.akin + s.parts + s.wholes + s.entailed
        for s in synsets
    )
    return [*own, *_joined(connected)], own


def ancestry_synsets(wordnet: WordNet, synsets: list[Synset]) -> tuple[list[int], list[int]]:
    named, glossed = [], []
    for synset in [s for s in synsets if s.pos == "n"][:_SENSES_THAT_INHERIT]:
        line = [synset]
        while line[-1].hypernyms and len(line) < _GENERATIONS:
            line.append(wordnet.synset(line[-1].hypernyms[0]))
        named += _joined([ancestor.number, *ancestor.parts] for ancestor in line)
        glossed += [ancestor.number for ancestor in line[:_GENERATIONS_WITH_GLOSSES]]
    return named, glossed


def _joined(lists: Iterable[list[int]]) -> list[int]:
    return [item for items in lists for item in items]


def _bags(wordnet: WordNet, terms: Terms, expand: Expand) -> Bags:
    @cache
    def names(synset: int) -> list[int]:
        return [row for row in map(terms.row, wordnet.synset(synset).words) if row != UNKNOWN]

    @cache
    def gloss(synset: int) -> list[int]:
        return content_words(wordnet.synset(synset).gloss, terms)

    def make() -> Bags:
        bags = {}
        for row, senses in track(senses_of_terms(wordnet, terms), "Looking up WordNet, once"):
            named, glossed = expand(wordnet, [wordnet.synset(sense.synset) for sense in senses])
            bags[row] = _joined([*map(names, named), *map(gloss, glossed)])
        return Bags.of(bags, len(terms))

    made_by = expand.__name__, code_fingerprint(resources)
    key = wordnet.fingerprint, terms.fingerprint, made_by
    return Bags(**cached_arrays("wordnet-bags", key, lambda: vars(make())))
