"""English vocabularies that are wide enough for any use, and chosen for none."""

from dstdict.lexicon.frequency import frequent_words, zipf
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import phrase_key
from dstdict.storage.cache import cached_json, code_fingerprint

_EVERYDAY = 3.5  # Zipf frequency


def general_words(wordnet: WordNet, count: int) -> list[str]:
    """The `count` commonest words, and then every word of WordNet that is in use at all."""
    listed = (word for word in wordnet.words() if word.isalpha() and zipf(word, "en"))
    return list(dict.fromkeys([*frequent_words("en", count), *listed]))


def general_phrases(wordnet: WordNet) -> list[str]:
    """WordNet's phrases of everyday words, such as `savings account`, without its names."""

    def make() -> list[str]:
        return [
            key
            for phrase in wordnet.words()
            if len(words := (key := phrase_key(phrase)).split()) > 1
            and all(zipf(word, "en") >= _EVERYDAY for word in words)
            and not all(wordnet.synset(sense.synset).is_name for sense in wordnet.senses(phrase))
        ]

    key = wordnet.fingerprint, code_fingerprint(general_words)
    return cached_json("wordnet-phrases", key, make)
