"""The edges that SME learns from, and those that it is tested on."""

import numpy as np

from dstdict.attributes.sme.relations import entailed
from dstdict.attributes.terms import UNKNOWN, Terms
from dstdict.lexicon.conceptnet import Graph
from dstdict.vectors.neighbours import pair_codes
from dstdict.vectors.space import Rows

_MOST_HELD_OUT = 10_000  # pairs of terms


def sme_edges(graph: Graph, terms: Terms) -> Rows:
    """(relation, start, end). Any relation but SME's takes the first that it entails, or goes."""
    relations = np.array([[*entailed(name), UNKNOWN][0] for name in graph.relations])
    edges = np.column_stack([relations[graph.edges[:, 0]], graph.ends_as(terms.row)])
    return np.unique(edges[(edges.min(axis=1) >= 0) & (edges[:, 1] != edges[:, 2])], axis=0)


def split(edges: Rows, share: float, seed: int) -> tuple[Rows, Rows]:
    """Training and held-out edges. All edges between two terms fall on one side, or a held-out
    edge would be given away by its twin under another relation."""
    codes = pair_codes(edges[:, 1:])
    pairs = np.random.default_rng(seed).permutation(np.unique(codes))
    is_held_out = np.isin(codes, pairs[: np.clip(int(share * len(pairs)), 1, _MOST_HELD_OUT)])
    return edges[~is_held_out], edges[is_held_out]
