"""Hiding personal details in a user's utterance, before it is stored as an example.

A dictionary is shared and kept under version control, where the utterances themselves are not.
"""

import re

# Starting only at the start of a word keeps the search linear in a long line.
_EMAIL = re.compile(r"(?<![\w.%+'’-])[\w.%+'’-]++@[\w-]++(?:\.[\w-]++)*+")
# Telephone and card numbers are written in groups: "+44 (0)20 7946-0000".
_NUMBER = re.compile(r"\+?\(?\d(?:[\s()./‐-―-]{0,3}+\d)*+")
PLACEHOLDER = re.compile(r"\[(?:email|number)\]")
_LONG_NUMBER = 5  # digits; a year, a time or a party's size has fewer


def masked(text: str) -> str:
    """Replace each e-mail address with `[email]`, and each long number with `[number]`."""
    return _NUMBER.sub(_masked_number, _EMAIL.sub("[email]", text) if "@" in text else text)


def _masked_number(number: re.Match[str]) -> str:
    return "[number]" if sum(map(str.isdigit, number[0])) >= _LONG_NUMBER else number[0]
