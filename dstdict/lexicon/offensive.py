"""Slurs and obscenities. Word lists drawn from the web put them right beside nationalities."""

from dstdict.languages.forms import forms_in
from dstdict.lexicon.wordnet import WordNet

_OFFENSIVE_SHARE = 0.25


def is_offensive(key: str, language: str, wordnet: WordNet | None) -> bool:
    for word in (key, key.removesuffix("s")):
        if word in forms_in(language).offensive:
            return True
        if wordnet:
            senses = [s for s in wordnet.senses(word) if wordnet.synset(s.synset).is_offensive]
            if sum(sense.share for sense in senses) >= _OFFENSIVE_SHARE:
                return True
    return False
