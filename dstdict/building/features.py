"""Every feature that the networks can weigh. A feature that a candidate lacks counts as zero.

The sources give some, and `scoring/` measures the others. A new feature has no effect until
`eval/train_ranker.py` and `eval/train_judge.py` have learned weights for it.
"""

from enum import StrEnum, auto
from typing import Literal

# Cosines differ by the vectors, so each of these has its own weights. The first two are the
# default encoders, which alone have a learned map.
Profile = Literal["english", "multilingual", "other"]


class Feature(StrEnum):
    # The source `phrasebook` gives these. A row's trust is its weight times its likeness.
    IN_ROW = auto()  # It is in a row that matches the value.
    ROW_SURE = auto()  # the row's trust, if the phrase stands before the `|`
    ROW_LOOSE = auto()  # the row's trust, if it stands after the `|`
    ROW_HEAD = auto()  # the row's trust, if it is the row's own value
    ROW_EARLY = auto()  # the row's trust, less the later the phrase stands in it
    ROW_WEIGHT = auto()
    ROW_LIKENESS = auto()
    ROW_FIT = auto()
    ROW_SIBLINGS = auto()
    ROW_NAMED = auto()
    ROW_NAMED_BEST = auto()  # No other row of the value has a section that is better named.
    ROW_DOMAIN = auto()
    ROW_VOTES = auto()  # the summed weight of the matching rows that have the phrase
    ROW_AGREEMENT = auto()  # the same, as a share of all matching rows
    SURE_HERE = auto()  # `ROW_SURE` times how well that same row's section fits the slot
    SURE_VOTES = auto()  # the same, summed over the matching rows
    SURE_AMONG_SIBLINGS = auto()  # `ROW_SURE`, if that row's section has a sibling too
    PHRASEBOOK_NEIGHBOUR = auto()  # It is near the value, in whatever row it stands.

    # `written` and `inflection` give these.
    WRITTEN = auto()  # It is the value itself, so it is accepted without the judge.
    NOUN_INFLECTION = auto()
    VERB_INFLECTION = auto()
    ADJECTIVE_INFLECTION = auto()
    INFLECTION_IN_SENSE = auto()  # how likely the value is to be of that part of speech
    INFLECTION_SHORTER = auto()
    INFLECTION_RARER = auto()  # how far its Zipf frequency lies below its word's
    DERIVED = auto()
    ADVERB = auto()
    ADJECTIVE = auto()
    SAME_STEM = auto()  # Outside English, this and the next three describe a form.
    SAME_LEMMA = auto()
    REGULAR_ENDING = auto()
    FORM_OF_THE_LEMMA = auto()

    # `wordnet` gives these. A synonym has the probability that the value means the sense, and
    # "both ways" multiplies that by how often the candidate means it too.
    SYNONYM = auto()
    SYNONYM_BOTH_WAYS = auto()
    USUAL_SENSE = auto()

    # `composed` gives these.
    WITH_SLOT = auto()
    FIRST_WORD_DROPPED = auto()
    LAST_WORD_DROPPED = auto()
    SHARED_WORD_DROPPED = auto()

    # `vectors` and `utterances` give this, which falls with the neighbour's rank.
    NEIGHBOUR = auto()

    # `expansion` gives these: how far the candidate that it started from is trusted.
    FORM_OF_TRUSTED = auto()
    FORM_LISTED = auto()  # Outside English, simplemma confirms that form.

    # `candidates` and `chat` give this: 1 for a list's first phrase, and 1/2 for the next.
    LISTED = auto()

    DOUBTED = auto()  # A rule has a doubt about it.

    # `scoring/kinship.py` measures these.
    IN_OTHER_ROW = auto()  # It stands in another row of the value's section.
    IN_WORDNET = auto()
    SAME_SUBJECT = auto()  # WordNet files both under one subject, such as food or motion.

    # These are measured on every candidate's vector.
    HAS_VECTOR = auto()
    COSINE = auto()  # to the value, before counter-fitting
    FITTED_COSINE = auto()  # to the value, after counter-fitting
    COSINE_IN_CONTEXT = auto()  # to the value said with its slot: "checking account"
    COSINE_TO_TRUSTED = auto()  # to the centre of the value and its trusted candidates
    COSINE_TO_SLOT = auto()
    COSINE_TO_SURROUNDINGS = auto()  # to the slot and the siblings together
    DRIFT = auto()  # how much further it lies from those than the value does
    COSINE_BELOW_BEST = auto()  # how far it lies behind the value's nearest candidate
    COSINE_TO_TRUSTED_BELOW_BEST = auto()
    MARGIN = auto()  # how much nearer it is to the value than to any sibling
    FITTED_MARGIN = auto()
    LOG_RANK = auto()  # its place among the value's candidates, by fitted cosine

    # The same are measured again through the learned map.
    MAPPED_COSINE = auto()
    MAPPED_IN_CONTEXT = auto()
    MAPPED_TO_TRUSTED = auto()
    MAPPED_MARGIN = auto()
    MAPPED_TO_SURROUNDINGS = auto()
    MAPPED_DRIFT = auto()

    # These are measured on every candidate's words.
    PHRASEBOOK_ROWS = auto()  # A phrase that stands in many rows is vague.
    USUAL_LAST_WORD = auto()  # Many of the phrasebook's phrases end in it: "account", not "uom".
    LAST_WORD_FREQUENCY = auto()
    SOURCES = auto()  # how many sources offered it
    ONE_WORD = auto()
    WORDS = auto()
    EXTRA_WORDS = auto()  # how many more words it has than the value
    FREQUENCY = auto()  # of its rarest word
    RARE = auto()
    SHORT = auto()
    HOLDS_VALUE = auto()
    ENDS_IN_VALUE = auto()  # It is probably a narrower thing: "departure gate".
    WITHIN_VALUE = auto()
    SHARED_WORDS = auto()
    LIKENESS_OF_LETTERS = auto()
    SHARED_START = auto()
    FUNCTION_WORDS = auto()
    ENDS_IN_S_ALIKE = auto()

    # These are measured on the value, so all of its candidates have the same.
    VALUE_WORDS = auto()
    VALUE_FREQUENCY = auto()
    BEST_ROW = auto()  # how like the value its best phrasebook row is
    BEST_FIT = auto()  # how well that row's section fits the slot
    SLOTS_BEST_FIT = auto()  # the best such fit among all the slot's values
    SURE_OF_SENSE = auto()  # the weight of its likeliest WordNet sense
    VALUE_IS_CODE = auto()
    VALUE_IS_VERB = auto()
    VALUE_IS_ADJECTIVE = auto()
    VALUE_ENDS_IN_S = auto()
    VALUE_SENSES = auto()  # how many senses and rows it has elsewhere
    HAS_NO_SIBLING = auto()
    IS_BOOLEAN = auto()  # A narrower thing is then right: "wifi" for `has internet`.
    LOG_VALUES = auto()  # the size of the slot


COLUMNS = {feature: column for column, feature in enumerate(Feature)}


def by_rank(rank: int) -> float:
    """Turn a place in a list into a feature's strength: 1 for the first, 0.5 for the fourth."""
    return (rank + 1) ** -0.5
