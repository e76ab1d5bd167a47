from pathlib import Path

import pytest

from dstdict.storage.tables import find_table, separator_of


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("size,large,big;huge\nsize,small", ","),
        ("size;1,5 l;big\nsize;0,5 l;small", ";"),
        ("cheap, really, truly\tbudget", "\t"),
        ("size,\tlarge,\tbig", ","),
        ('"a;b;c",d', ","),
        ("low, cheap\t", ","),
        ("pattern,zip,/a|b|c|d/", ","),
        ("one word", "none"),
    ],
)
def test_the_separator(text, separator):
    assert separator_of(text, default="none") == separator


@pytest.mark.parametrize("mark", ",;\t|")
def test_the_header_tells_the_separator_whatever_the_cells_hold(mark):
    text = f'Slots, values; notes\nslot{mark}value\n"a, b; c"{mark}d\n'
    assert find_table(text, ["slot", "value"], Path("t.csv")).rows == [(3, ["a, b; c", "d"])]
