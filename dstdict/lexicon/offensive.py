"""Slurs and obscenities. Word lists drawn from the web put them right beside nationalities."""

from dstdict.lexicon.wordnet import WordNet

_UNMARKED_IN_WORDNET = frozenset(
    ["negro", "negroe", "nigga", "paki", "illegals", "retard", "retarded", "tranny", "fucking"]
)
_OFFENSIVE_SHARE = 0.25


def is_offensive(key: str, wordnet: WordNet | None) -> bool:
    for word in (key, key.removesuffix("s")):
        if word in _UNMARKED_IN_WORDNET:
            return True
        if wordnet:
            senses = [s for s in wordnet.senses(word) if wordnet.synset(s.synset).is_offensive]
            if sum(sense.share for sense in senses) >= _OFFENSIVE_SHARE:
                return True
    return False
