"""The terms that a model knows. Each is a root, as in ConceptNet: `legs` is looked up as `leg`."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

import numpy as np

from dstdict.lexicon.inflections import lemmas
from dstdict.lexicon.wordnet import WordNet
from dstdict.model.phrases import phrase_key
from dstdict.storage.bundles import Arrays, words_as_array, words_from
from dstdict.storage.cache import fingerprint

UNKNOWN = -1

_PLURALS_WITH_THEIR_OWN_MEANING = frozenset(
    """blinds boxers briefs clothes customs glasses goggles goods groceries jeans news overalls
    pajamas pants savings scissors shorts spectacles tights trousers utilities""".split()  # noqa: SIM905
)
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))


def root_of(key: str, wordnet: WordNet) -> str:
    """A form that WordNet lists, such as `building` or `striped`, is its own root. A plural is
    not: WordNet has `legs` only as staying power."""
    found = lemmas(key)
    nouns = [lemma for lemma, pos in found if pos == "n" and lemma != key]
    if key in _PLURALS_WITH_THEIR_OWN_MEANING or not found:
        return key
    if nouns and not key.endswith("ing") and (key, "a") not in found:
        singular = min(nouns, key=len)
        return singular if wordnet.senses(singular) and not _is_only_itself(key, found) else key
    return key if wordnet.senses(key) else found[0][0]


def _is_only_itself(key: str, found: list[tuple[str, str]]) -> bool:
    """`gas` and `data` are listed as lemmas and as plurals."""
    return (key, "v") in found or ((key, "n") in found and not key.endswith("s"))


class Terms:
    def __init__(self, roots: list[str], forms: dict[str, int]) -> None:
        self.roots, self.forms = roots, forms
        self._rows = forms | {root: row for row, root in enumerate(roots)}

    @classmethod
    def of(cls, keys: Iterable[str], wordnet: WordNet) -> Self:
        root_by_key = {key: root_of(key, wordnet) for key in keys}
        rows = {root: row for row, root in enumerate(dict.fromkeys(root_by_key.values()))}
        return cls(list(rows), {key: rows[r] for key, r in root_by_key.items() if key not in rows})

    def subset(self, rows: list[int]) -> Self:
        kept = {row: place for place, row in enumerate(rows)}
        forms = {form: kept[row] for form, row in self.forms.items() if row in kept}
        return type(self)([self.roots[row] for row in rows], forms)

    def __len__(self) -> int:
        return len(self.roots)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.roots, self.forms)

    def row(self, phrase: str) -> int:
        """The row of a phrase's root, or UNKNOWN."""
        if (row := self._rows.get(phrase)) is not None:
            return row
        spellings = spellings_of(phrase_key(phrase))
        return next((self._rows[key] for key in spellings if key in self._rows), UNKNOWN)

    def to_arrays(self) -> Arrays:
        return {
            "roots": words_as_array(self.roots),
            "forms": words_as_array(list(self.forms)),
            "form_rows": np.array(list(self.forms.values()), np.int32),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        forms = zip(words_from(arrays["forms"]), arrays["form_rows"].tolist(), strict=True)
        return cls(words_from(arrays["roots"]), dict(forms))


def spellings_of(key: str) -> Iterator[str]:
    """The key, and then what it may be the plural of."""
    yield key
    for plural, singular in _PLURAL_ENDINGS:
        if key.endswith(plural) and len(key) > len(plural) + 2:
            yield key.removesuffix(plural) + singular
