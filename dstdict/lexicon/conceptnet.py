"""ConceptNet's English edges, from the assertions dump or from `relation, start, end, tags`."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dstdict.errors import InputError
from dstdict.model.phrases import phrase_key
from dstdict.progress import track
from dstdict.storage.bundles import Arrays, cached_arrays, words_as_array, words_from
from dstdict.storage.cache import code_fingerprint
from dstdict.storage.files import digest, dump_lines

_ENGLISH = "/c/en/"
_RENAMED = {"ConceptuallyRelatedTo": "RelatedTo"}
_NOISY_TAG = "cn4"
_LAYOUT = (
    "Each line has a relation, a start and an end, as `/r/HasA /c/en/frog /c/en/leg`, between tabs."
)


@dataclass(frozen=True)
class Graph:
    """A row of `edges` is (relation, start, end): places in `relations` and in `nodes`.

    An edge is `doubted` if ConceptNet 4's extract is all that vouches for it.
    """

    relations: list[str]
    nodes: list[str]
    edges: NDArray[np.int32]
    doubted: NDArray[np.bool_]

    def ends_as(self, number_of: Callable[[str], int]) -> NDArray[np.intp]:
        """Each edge's start and end in another numbering."""
        return np.array([*map(number_of, self.nodes)])[self.edges[:, 1:]]

    def pairs(self, *relations: str) -> list[tuple[str, str]]:
        ends = self.edges[self.of_relations(*relations), 1:].tolist()
        return [(self.nodes[start], self.nodes[end]) for start, end in ends]

    def of_relations(self, *names: str) -> NDArray[np.bool_]:
        """Which edges have one of these relations."""
        return np.isin(self.relations, names)[self.edges[:, 0]]

    @property
    def is_denial(self) -> NDArray[np.bool_]:
        """Which edges say that two terms differ, or that a relation does not hold."""
        denials = [name for name in self.relations if name.startswith("Not")]
        return self.of_relations("Antonym", "DistinctFrom", *denials)


def read_conceptnet(paths: Sequence[Path]) -> Graph:
    key = digest(*paths), code_fingerprint(_index)
    index = cached_arrays("conceptnet", key, lambda: _index(paths))
    relations, nodes = words_from(index["relations"]), words_from(index["nodes"])
    return Graph(relations, nodes, index["edges"], index["doubted"])


def _index(paths: Sequence[Path]) -> Arrays:
    relations: dict[str, int] = {}
    nodes: dict[str, int] = {}
    numbers = array("i")
    for path, number, line in track(dump_lines(paths), "Reading ConceptNet, once"):
        fields = line.split("\t", 4)[line.startswith("/a/") :]
        if len(fields) < 3 or not fields[0].startswith("/r/"):
            raise InputError("is not an edge of ConceptNet", _LAYOUT, path, number)
        if fields[1].startswith(_ENGLISH) and fields[2].startswith(_ENGLISH):
            name = fields[0].removeprefix("/r/")
            start, end = (phrase_key(uri.split("/")[3]) for uri in fields[1:3])
            if start and end and start != end:
                numbers.append(relations.setdefault(_RENAMED.get(name, name), len(relations)))
                numbers.extend(nodes.setdefault(node, len(nodes)) for node in (start, end))
                numbers.append(fields[3:] == [_NOISY_TAG])
    if not numbers:
        raise InputError("holds no edge between English terms", _LAYOUT, paths[0])
    # Sorted, so that of an edge listed twice the one that is not doubted comes first.
    listed = np.unique(np.array(numbers, np.int32).reshape(-1, 4), axis=0)
    listed = listed[np.diff(listed[:, :3], axis=0, prepend=-1).any(axis=1)]
    return {
        "relations": words_as_array(list(relations)),
        "nodes": words_as_array(list(nodes)),
        "edges": listed[:, :3],
        "doubted": listed[:, 3].astype(bool),
    }
