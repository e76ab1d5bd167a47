import pytest

from dstdict.model.masking import masked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("write to jo.o'neil+bot@mail.example.org.", "write to [email]."),
        ("<jürgen12345@bücher.example>, a@b.example", "<[email]>, [email]"),
        ("call +44 (0)20 7946-0000 now", "call [number] now"),
        ("(555) 010 - 0199, please", "[number], please"),
        ("card 4111\xa01111\xa01111\xa01111.", "card [number]."),
        ("order AB12345 of 1.2.1990", "order AB[number] of [number]"),
        ("رقم ٠١٢٣٤٥٦", "رقم [number]"),
    ],
)
def test_addresses_and_long_numbers_are_masked(text, expected):
    assert masked(text) == masked(expected) == expected


@pytest.mark.parametrize(
    "text", ["", "a table for 4 at 19:30", "10:30-11:30 in 2026", "$19.99, or 10,000", "thai @ 8"]
)
def test_other_text_stays(text):
    assert masked(text) == text
