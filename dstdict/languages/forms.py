"""A language's `forms.toml`: other ways to write words, and the patterns that a build fills in."""

from dataclasses import dataclass, field
from functools import cache

from dstdict.languages.folders import Groups, Keys, Spellings, Table, read


@dataclass(frozen=True)
class Forms:
    # These make written forms. A group is written `grey=gray`, and any word may replace another.
    interchangeable: Groups
    within_a_phrase: Groups  # A short form alone is ambiguous, so these need another word.
    ambiguous_short_forms: Keys  # These are never spelt out: "st" is "saint" and "street".
    units: Groups
    look_alikes: Keys  # A regional spelling would make another word of these: "prise", "prize".
    article_forms: Groups  # A value's own article changes with the sentence: "au Havre".
    full_hours: Spellings  # These patterns have `{h}`,
    clock_times: Spellings  # and these `{h}` and `{m}`.

    # The endings of nouns and adjectives, in sets such as `o/a/os/as`. Forms that differ in no
    # more than these are the surest inflections.
    endings: Spellings
    # What may stand between the parts of a compound. `-` is for nothing. A language that lists
    # none makes no compounds.
    compound_links: Spellings
    with_slot: Spellings  # These patterns say a `{value}` with the word of its `{slot}`.
    # The shortest word of a group in `compass` fills the patterns of `sides`: "Nordseite".
    compass: Groups
    sides: Spellings

    vague_words: Keys  # These words of a slot's name do not say what it is about: "type".
    predicates: Keys  # A boolean slot is said without these: `has internet` is "internet".
    no_preference: Spellings  # `{}` stands for the slot's name.
    asks_for_some: Spellings  # These patterns do not fit a boolean slot: "any parking".

    contractions: Keys  # These words look like another that has lost its apostrophe: "id".
    offensive: Keys

    # Each has what comes before, two spellings, and what follows, as regular expressions.
    regional_spellings: tuple[tuple[str, str, str, str], ...] = ()
    plain_letters: Table = field(default_factory=dict)  # They replace an accent: "ae" for "ä".
    currencies: Table = field(default_factory=dict)
    any_of: Table = field(default_factory=dict)  # "anywhere" is any `area`.
    accents_matter: bool = False  # Without its accents a word may be another: "sucré", "sucre".
    has_decimal_comma: bool = False
    noun_comes_first: bool = False  # Its adjectives follow, and agree with it: "carte bleue".


@cache
def forms_in(language: str) -> Forms:
    return read(Forms, language, "forms")
