"""Looking a phrase up in the phrasebook, by its spelling or by its vector."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dstdict import vectors
from dstdict.building.phrasebook.sections import Row, Section
from dstdict.storage.bundles import cached_array
from dstdict.storage.cache import code_fingerprint
from dstdict.vectors.embedders import Embedder
from dstdict.vectors.space import Matrix, VectorSpace, unit_length

# Below this cosine, a section's name is only on the same subject as the name that was looked for.
_SAME_NAME = 0.6


class Phrasebook:
    """With no sections it finds nothing, so its users need not ask whether there is one."""

    def __init__(self, sections: Sequence[Section], embedder: Embedder, language: str) -> None:
        self.sections, self._embedder, self._language = sections, embedder, language
        places = defaultdict(list)
        for row in (row for section in sections for row in section.rows):
            for position, key in enumerate(row.phrases):
                places[key].append((row, position))
        self._places: dict[str, list[tuple[Row, int]]] = dict(places)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def places(self, key: str) -> Sequence[tuple[Row, int]]:
        """List the rows that have a phrase, each with the phrase's position in it."""
        return self._places.get(key, ())

    @cached_property
    def last_words(self) -> Counter[str]:
        """Count the phrases of several words that end in each word."""
        return Counter(key.rpartition(" ")[2] for key in self._places if " " in key)

    def spelling(self, key: str) -> str:
        """Spell a key as its first row does ("can't wait"), or as it is if no row has it."""
        return self._places[key][0][0].phrases[key] if key in self._places else key

    @cached_property
    def space(self) -> VectorSpace:
        """The rows' values, the sections' names and the phrases that need no encoding.

        One ontology uses few of the other phrases, so a build encodes those as it meets them.
        """
        if not self.sections:
            return VectorSpace([], np.empty((0, 0)))
        names = (name for section in self.sections for name in section.names)
        heads = (row.head for section in self.sections for row in section.rows)
        words = filter(self._embedder.space.index.__contains__, self._places)
        keys = list(dict.fromkeys([*heads, *names, *words]))
        matrix = cached_array(
            "phrasebooks",
            (self._embedder.fingerprint, self._language, keys, code_fingerprint(vectors)),
            lambda: self._embedder.embed(keys),
        )
        return VectorSpace(keys, matrix)

    def vectors_of(self, keys: Sequence[str]) -> Matrix:
        return self.space.matrix[[self.space.index[key] for key in keys]]

    def surroundings(self, row: Row) -> Matrix:
        """Return the mean direction of a row's section, as its name and its other rows show it."""
        keys = [row.section.names[0], *(r.head for r in row.section.rows if r is not row)]
        return unit_length(self.vectors_of(keys).sum(axis=0, keepdims=True))[0]

    def sections_named(self, names: Matrix) -> list[Section]:
        """List the sections that have a name like one of `names`, the likest first."""
        if not self.sections:
            return []
        sections, their_names = self._section_names
        cosines = (their_names @ names.T).max(axis=1)
        order = np.argsort(-cosines, kind="stable")[: np.sum(cosines >= _SAME_NAME)]
        return list(dict.fromkeys(sections[row] for row in order))

    @cached_property
    def _section_names(self) -> tuple[list[Section], Matrix]:
        named = [(section, name) for section in self.sections for name in section.names]
        return [section for section, _ in named], self.vectors_of([name for _, name in named])
