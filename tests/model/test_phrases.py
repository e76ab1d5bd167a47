import pytest
from hypothesis import given
from hypothesis import strategies as st

from dstdict.model.phrases import as_words, phrase_key
from dstdict.model.tokens import located_tokens, tokens


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sick_leave", "sick leave"),
        ("saveImages", "save images"),
        ("Sick Leave", "sick leave"),
        ("cafe\u0301", "café"),
        ("HTMLPage", "html page"),
    ],
)
def test_names_are_read_as_words(name, words):
    assert as_words(name) == words


def test_symbols_tell_phrases_apart():
    phrases = ["c", "c++", "c#", "$", "$$", "3", "3.5", "-3", "A", "A-", "A+"]
    assert len({phrase_key(phrase) for phrase in phrases}) == len(phrases)


def test_case_hyphens_and_apostrophes_do_not():
    assert phrase_key("Chef’s Mid-Range!") == phrase_key("chefs mid range")


@given(st.text("abAB  ',.?-1é", max_size=24))
def test_the_quick_tokeniser_agrees_with_the_definition(text):
    assert tokens(text) == [token.key for token in located_tokens(text)]
