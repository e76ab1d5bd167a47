from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from dstdict.matching.near_words import NearWords

WORD = st.text("abcé", min_size=1, max_size=7)


@given(st.lists(WORD, max_size=60, unique=True), WORD, st.integers(0, 3))
def test_the_index_finds_what_a_scan_would(words, typed, most):
    scanned = [(word, OSA.distance(typed, word)) for word in words]
    expected = sorted((p for p in scanned if p[1] <= most), key=lambda p: (p[1], len(p[0])))
    assert [*NearWords(words).within(typed, most)] == expected
