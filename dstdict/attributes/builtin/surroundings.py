"""What WordNet says of one term, in the forms that the built-in model's measures need."""

from dataclasses import dataclass

from dstdict.attributes.builtin.open_terms import OpenTerms
from dstdict.attributes.resources.bags import content_words
from dstdict.attributes.resources.wordnet import Expand, ancestry_synsets, entry_synsets
from dstdict.attributes.terms import UNKNOWN
from dstdict.lexicon.frequency import IN_USE, zipf
from dstdict.lexicon.wordnet import Synset, WordNet

_SENSES_DEFINED, _SENSES_WITH_KINDS, _KINDS_ABOVE = 3, 2, 3


@dataclass(frozen=True)
class Surroundings:
    """`entry` and `inherited` are rows of terms, and include the term itself. `kinds` are what it
    is a kind of, nearest first."""

    entry: list[int]
    inherited: list[int]
    kinds: list[Synset]


def surroundings_of(term: int, terms: OpenTerms, wordnet: WordNet) -> Surroundings:
    synsets = _synsets(terms.roots[term], terms, wordnet)

    def words(expand: Expand) -> list[int]:
        named, glossed = ([*map(wordnet.synset, numbers)] for numbers in expand(wordnet, synsets))
        # The encoder knows little of rare names, such as `salientian`.
        names = (w for s in named for w in s.words if w.isalpha() and zipf(w, "en") > IN_USE)
        glosses = content_words(" ".join(synset.gloss for synset in glossed), terms)
        rows = dict.fromkeys([term, *map(terms.row, names), *glosses])
        return [row for row in rows if row != UNKNOWN]

    kinds = []
    for synset in [s for s in synsets if s.pos == "n"][:_SENSES_WITH_KINDS]:
        for _ in range(_KINDS_ABOVE):
            if synset.hypernyms:
                kinds.append(synset := wordnet.synset(synset.hypernyms[0]))
    return Surroundings(words(entry_synsets), words(ancestry_synsets), kinds)


def definitions_of(root: str, terms: OpenTerms, wordnet: WordNet, as_noun: bool) -> list[str]:
    """Return the commonest senses as a dictionary prints them: `frog: any of various ...`.

    A word that is read `as_noun` keeps only those senses, if it has any: a `bear` does not carry.
    """
    synsets = _synsets(root, terms, wordnet)
    nouns = [synset for synset in synsets if as_noun and synset.pos == "n"]
    return [f"{root}: {synset.gloss}" for synset in (nouns or synsets)[:_SENSES_DEFINED]]


def adjective_share(root: str, terms: OpenTerms, wordnet: WordNet) -> float:
    return sum(s.share for s in terms.senses(root) if wordnet.synset(s.synset).pos == "a")


def _synsets(root: str, terms: OpenTerms, wordnet: WordNet) -> list[Synset]:
    return [wordnet.synset(sense.synset) for sense in terms.senses(root)]
