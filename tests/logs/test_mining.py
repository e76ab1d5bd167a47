from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from dstdict.logs.mining import LONGEST_PHRASE, MARK, Mine, words_of
from dstdict.model.phrases import contains, parts_of

LINES = st.lists(st.lists(st.sampled_from("abc"), max_size=7).map(" ".join), min_size=1, max_size=8)


@given(LINES)
def test_the_arrays_count_as_a_plain_loop_does(lines):
    said = Counter(lines)
    mine = Mine([*said], [*said.values()], map(words_of, said))
    phrases = {part for line in lines for part in parts_of(line, LONGEST_PHRASE)}
    found = mine.commonest(1_000, lambda word: word != "c", lambda word: True)
    assert sorted(found) == sorted(key for key in phrases if not key.startswith("c"))
    for key in (*phrases, "a z"):
        assert mine.count(mine.places(key)) == sum(contains(line, key) for line in lines)


def test_no_phrase_runs_over_a_pause_or_holds_a_personal_detail():
    words = words_of("At 12:30, mail jo@example.org or 020 7946 0000")
    assert words == ["at", "12:30", MARK, "mail", MARK, "or", MARK]
