from pathlib import Path

import pytest
import yaml

from dstdict import Matcher


def cases(name):
    return yaml.load(Path(__file__).with_name(name).read_text("utf-8"), yaml.BaseLoader)


def finds(matcher, text):
    for match in matcher.find(text):
        typed = text[match.start : match.end]
        yield "-" * match.negated + match.value + f"={typed}" * (typed != match.value)


KNOWN_FAILURES = {"april or may would suit"}  # It looks like "april or may I come later".


@pytest.mark.parametrize(
    ("language", "values", "text", "expected"),
    [
        pytest.param(*case, marks=[pytest.mark.xfail] * (case[2] in KNOWN_FAILURES))
        for case in cases("field_cases.yaml") + cases("invented_cases.yaml")
    ],
)
def test_cases(listed, language, values, text, expected):
    dictionary = listed({"thing": dict.fromkeys(values, ())}, language=language)
    assert list(finds(Matcher(dictionary), text)) == expected


@pytest.mark.parametrize(("_", "values", "text", "expected"), cases("field_cases.yaml"))
def test_field_cases_need_no_language_setting(listed, _, values, text, expected):
    assert list(finds(Matcher(listed({"thing": dict.fromkeys(values, ())})), text)) == expected
