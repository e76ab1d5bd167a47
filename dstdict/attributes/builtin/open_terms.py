"""Terms that get their rows as they are first looked up."""

from dstdict.attributes.terms import UNKNOWN, Terms, root_of, spellings_of
from dstdict.lexicon.frequency import zipf
from dstdict.lexicon.wordnet import Sense, WordNet
from dstdict.model.phrases import phrase_key

_COMMON = 2.5  # Zipf frequency; about 50,000 words reach it, as many as a trained model takes.


class OpenTerms(Terms):
    """A term is known if WordNet has it, or if it is one common word, such as `wifi`."""

    def __init__(self, wordnet: WordNet) -> None:
        super().__init__([], {})
        self._wordnet = wordnet
        self._answers: dict[str, int] = {}

    def row(self, phrase: str) -> int:
        if phrase not in self._answers:
            root = self.root(phrase)
            if root and root not in self._rows:
                self._rows[root] = len(self.roots)
                self.roots.append(root)
            self._answers[phrase] = self._rows[root] if root else UNKNOWN
        return self._answers[phrase]

    def root(self, phrase: str) -> str | None:
        """Return a known phrase's root, without giving it a row."""
        key = phrase_key(phrase)
        roots = (root_of(spelling, self._wordnet) for spelling in spellings_of(key))
        is_common = key.isalpha() and zipf(key, "en") >= _COMMON
        return next((root for root in roots if self.senses(root)), key if is_common else None)

    def senses(self, root: str) -> list[Sense]:
        """WordNet spells `air-cooled` with a hyphen, which a root lacks."""
        return self._wordnet.senses(root) or self._wordnet.senses(root.replace(" ", "-"))
