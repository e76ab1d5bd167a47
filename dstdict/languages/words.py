"""A language's `words.toml`: its small words, and what it attaches to other words."""

from dataclasses import dataclass, field
from functools import cache

from dstdict.languages.folders import Keys, Spellings, Table, read


@dataclass(frozen=True)
class Words:
    function_words: Keys  # They carry grammar, and so cannot name a value alone.
    articles: Keys
    courtesies: Keys  # An answer with these is still a whole answer: "or, please".

    # A value is also found after a prefix ("l'hôpital") and before up to two suffixes ("chef's").
    prefixes: Spellings
    suffixes: Spellings
    # `en` is the default, so a dictionary that says so may hold values of any language. It also
    # gets the prefixes and suffixes of these, none of which an English word has.
    borrows_from: Spellings

    # A value that is one of these needs its capitals or a telling context: `May`.
    homonyms: Keys
    # So does one of these, but only if the value is written in capitals, as a code is: `ME`.
    homonyms_of_codes: Keys
    # Neither holds if the slot has both words of a pair. Then `ON` is the word, and not Ontario.
    pairs: Spellings
    # These phrases tell that a homonym is the value: "in [may]". `#` stands for a number.
    telling: Spellings
    # An everyday word such as "dear" is the value after one of these, or before a `noun_proxy`.
    introducers: Keys
    noun_proxies: Keys

    shortest_stem: int = 1  # This many letters must remain beside a prefix or a suffix.
    number_words: Table = field(default_factory=dict)  # CLDR's rules lack these: "zwo" for 2.

    @property
    def homonyms_of_any_kind(self) -> Keys:
        return self.homonyms | self.homonyms_of_codes


@cache
def words_in(language: str) -> Words:
    return read(Words, language, "words")
