"""Names and codes that are said in part: "studio 3" for `Studio 3 East`, "golden wok"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from dstdict.languages.answers import Wording
from dstdict.lexicon.numbers import digits_by_word
from dstdict.resolving.choices import Choice


class PartialNames:
    def __init__(self, choices: Iterable[Choice], language: str, wording: Wording) -> None:
        digits = digits_by_word(language)
        self._phrases: list[tuple[str, frozenset[str]]] = []
        self._having: dict[str, list[int]] = defaultdict(list)
        for choice in choices:
            for key in choice.said if choice.is_exact else ():
                said = (digits.get(key) or key).split()
                words = frozenset(digits.get(word, word) for word in said) - wording.filler
                for word in words:
                    self._having[word].append(len(self._phrases))
                self._phrases.append((choice.value, words))

    def values_with(self, words: Sequence[str], most: int) -> list[str]:
        """List the first `most` values that have a phrase with all of these words."""
        wanted, found = set(words), dict[str, None]()
        for number in min((self._having.get(word, []) for word in wanted), key=len, default=[]):
            value, has = self._phrases[number]
            if wanted <= has and len(found | {value: None}) > most:
                break
            if wanted <= has:
                found[value] = None
        return list(found)


def is_telling(words: Sequence[str]) -> bool:
    """True if so much of a name is meant as the name. "pizza" alone is not `Pizza Express`."""
    return len(set(words)) > 1 or any(map(str.isdigit, "".join(words)))
