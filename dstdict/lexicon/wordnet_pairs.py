"""Synonym and antonym pairs drawn from WordNet.

A vector stands for all of a word's senses at once, so a pair that holds only in a rare sense
does harm: `dear` is seldom `costly`. Pairs that attract are kept to the words' main senses.
`synsets`, `similar` and `hypernyms` cast wider, for vectors that are to judge likeness by degree.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Annotated, Literal

from dstdict.lexicon.inflections import inflected_forms
from dstdict.lexicon.wordnet import Sense, Synset, WordNet
from dstdict.lexicon.wordnet_index import make_index
from dstdict.model.phrases import Pair
from dstdict.progress import track
from dstdict.storage.cache import cached_json, code_fingerprint
from dstdict.storage.schema import ANY_CASE

Relation = Annotated[
    Literal["antonyms", "synonyms", "forms", "synsets", "similar", "hypernyms"], ANY_CASE
]

_MAIN_SENSE, _COMMON_SENSE, _LIVING_SENSE = 0.4, 0.2, 0.05


def wordnet_pairs(
    wordnet: WordNet, relation: Relation, among: Sequence[str] | None = None
) -> list[Pair]:
    """List at least the pairs of the words `among`, which is far quicker than listing all."""

    def make() -> list[Pair]:
        # An antonym's inflection may be among them though its lemma is not.
        is_opposite = relation == "antonyms"
        words = wordnet.words(is_opposite) if is_opposite or among is None else among
        found = {
            (min(pair), max(pair))
            for word in track(words, f"Collecting WordNet's {relation}, once")
            for sense in wordnet.senses(word)
            for pair in _RELATIONS[relation](wordnet, sense)
            if pair[0] != pair[1]
        }
        return sorted(found)

    key = (
        wordnet.fingerprint,
        relation,
        among if relation != "antonyms" else None,
        code_fingerprint(wordnet_pairs, make_index, inflected_forms),
    )
    return [(first, second) for first, second in cached_json("wordnet-pairs", key, make)]


def _main_words(wordnet: WordNet, synset: int, least: float = _MAIN_SENSE) -> list[str]:
    return [w for w in wordnet.synset(synset).words if wordnet.share(w, synset) >= least]


def _antonyms(wordnet: WordNet, sense: Sense) -> Iterator[Pair]:
    """As in the paper, any sense and any inflection. An adjective also opposes the near
    synonyms of its antonym: `cheap` and `pricey`."""
    pos = wordnet.synset(sense.synset).pos
    forms = [sense.word, *inflected_forms(sense.word, pos)]
    for antonym in sense.antonyms:
        yield from product(forms, [antonym, *inflected_forms(antonym, pos)])
        for opposite in wordnet.senses(antonym):
            if sense.word in opposite.antonyms and sense.share >= _MAIN_SENSE:
                for synset in [opposite.synset, *wordnet.synset(opposite.synset).similar]:
                    yield from product(forms, _main_words(wordnet, synset))


def _linked(
    least: float, synsets: Callable[[Synset], list[int]]
) -> Callable[[WordNet, Sense], Iterator[Pair]]:
    """The relation to the words of `synsets`, where each sense has at least this share."""

    def pairs(wordnet: WordNet, sense: Sense) -> Iterator[Pair]:
        if sense.share >= least:
            for synset in synsets(wordnet.synset(sense.synset)):
                yield from product([sense.word], _main_words(wordnet, synset, least))

    return pairs


def _forms(wordnet: WordNet, sense: Sense) -> Iterator[Pair]:
    """`cheap` and `cheaper`; `moderate` and `moderately`; `italy` and `italian`."""
    pos = wordnet.synset(sense.synset).pos
    senses = wordnet.senses(sense.word)
    if sum(s.share for s in senses if wordnet.synset(s.synset).pos == pos) >= _MAIN_SENSE:
        # `saving` and `glasses` are words in their own right.
        forms = [
            form
            for form in inflected_forms(sense.word, pos)
            if pos == "a" or not wordnet.senses(form)
        ]
        yield from product([sense.word], forms)
    if sense.share >= _MAIN_SENSE / 2:
        yield from product([sense.word], sense.pertainyms)
        if pos == "a" and sense.word.endswith(("al", "ic")):
            # These endings only relate to the noun (`central`). Others judge it (`costly`).
            nouns = (noun for noun in sense.derivations if len(noun) < len(sense.word))
            yield from product([sense.word], nouns)


_RELATIONS: dict[Relation, Callable[[WordNet, Sense], Iterator[Pair]]] = {
    "antonyms": _antonyms,
    "synonyms": _linked(_MAIN_SENSE, lambda synset: [synset.number, *synset.similar]),
    "forms": _forms,
    "synsets": _linked(_LIVING_SENSE, lambda synset: [synset.number]),
    "similar": _linked(_LIVING_SENSE, lambda synset: synset.similar + synset.akin),
    "hypernyms": _linked(_COMMON_SENSE, lambda synset: synset.hypernyms),
}
