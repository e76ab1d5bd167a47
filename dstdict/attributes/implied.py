"""Noes that follow from the training triples' yeses.

Most of train's own noes are attributes that neither term has, so they never show an attribute that
both have. But `frog,snail,legs,1` and `toad,eel,legs,1` say that frogs and toads both have legs,
and that snails and eels both lack them. So `frog,toad,legs` and `snail,eel,legs` are noes.
"""

from collections import defaultdict

import numpy as np

from dstdict.attributes.term_vectors import Cosines
from dstdict.vectors.space import Rows

_MOST_PARTNERS = 200  # This keeps the search linear where one attribute has thousands of yeses.


def pair_yeses(triples: Rows, yeses: Rows, vectors: Cosines) -> Rows:
    """Pair each yes with the yes for its attribute whose first term is the most similar other.

    `yeses` and the result are places in `triples`. Similar terms make the hardest noes.
    """
    holders: dict[int, dict[int, int]] = defaultdict(dict)
    for place, (term, _, attribute) in zip(yeses.tolist(), triples[yeses].tolist(), strict=True):
        if len(holders[attribute]) < _MOST_PARTNERS:
            holders[attribute].setdefault(term, place)
    pairs = []
    for place, (term, _, attribute) in zip(yeses.tolist(), triples[yeses].tolist(), strict=True):
        if others := [other for other in holders[attribute] if other != term]:
            nearest = others[vectors.cosines(others, term).argmax()]
            pairs.append((place, holders[attribute][nearest]))
    return np.array(pairs, np.intp).reshape(-1, 2)
