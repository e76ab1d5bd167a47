"""Every feature that the ranker can weigh. A feature that a candidate lacks counts as zero.

Sources and `scoring/measures.py` write features, and only the ranker reads them. What the rules
need to know is `Evidence`, in `candidates/offers.py`. A new feature has no effect until
`eval/train_ranker.py` has learned a weight for it.
"""

from enum import StrEnum, auto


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
    ROW_VOTES = auto()  # the summed weight of the matching rows that have the phrase
    ROW_AGREEMENT = auto()  # the same, as a share of all matching rows
    SECTION_MEMBER = auto()  # The value names a section, and the phrase heads one of its rows.
    PHRASEBOOK_NEIGHBOUR = auto()  # It is near the value, in whatever row it stands.

    # `written`, `spelling` and `inflection` give these.
    WRITTEN = auto()
    INITIALS = auto()
    SPELLING = auto()
    SURE = auto()  # The source is sure that it means the same.
    NOUN_INFLECTION = auto()
    VERB_INFLECTION = auto()
    ADJECTIVE_INFLECTION = auto()
    INFLECTION_IN_SENSE = auto()  # how likely the value is to be of that part of speech
    INFLECTION_SHORTER = auto()
    DERIVED = auto()
    ADVERB = auto()
    ADJECTIVE = auto()
    SAME_STEM = auto()  # Outside English it is a form of the value, the commonest counting most.

    # `wordnet` gives these. Each relation has the probability that the value means the sense, and
    # "both ways" multiplies that by how often the candidate means it too.
    SYNONYM = auto()
    SYNONYM_BOTH_WAYS = auto()
    SIMILAR = auto()
    SIMILAR_BOTH_WAYS = auto()
    NARROWER = auto()
    NARROWER_BOTH_WAYS = auto()
    BROADER = auto()
    BROADER_BOTH_WAYS = auto()
    USUAL_SENSE = auto()

    # `composed` gives these.
    WITH_ARTICLE = auto()
    WITH_SLOT = auto()
    WITH_OTHER_WORD = auto()
    KNOWN_COMPOUND = auto()
    FIRST_WORD_DROPPED = auto()
    LAST_WORD_DROPPED = auto()
    SHARED_WORD_DROPPED = auto()
    WORD_REPLACED = auto()

    # `vectors` and `utterances` give these, which fall with the neighbour's rank.
    NEIGHBOUR = auto()
    NEIGHBOUR_IN_CONTEXT = auto()

    # `expansion` gives these: how far the candidate that it started from is trusted.
    FORM_OF_TRUSTED = auto()
    ROW_OF_TRUSTED = auto()

    # These are measured on every candidate's vector.
    HAS_VECTOR = auto()
    COSINE = auto()  # to the value, before counter-fitting
    FITTED_COSINE = auto()  # to the value, after counter-fitting
    COSINE_IN_CONTEXT = auto()  # to the value said with its slot: "checking account"
    COSINE_TO_TRUSTED = auto()  # to the centre of the value and its trusted candidates
    COSINE_TO_SLOT = auto()
    COSINE_TO_SURROUNDINGS = auto()  # to the slot and the siblings together
    COSINE_BELOW_BEST = auto()  # how far it lies behind the value's nearest candidate
    COSINE_TO_TRUSTED_BELOW_BEST = auto()
    MARGIN = auto()  # how much nearer it is to the value than to any sibling
    FITTED_MARGIN = auto()
    LOG_RANK = auto()  # its place among the value's candidates, by fitted cosine

    # These are measured on every candidate's words.
    PHRASEBOOK_ROWS = auto()  # A phrase that stands in many rows is vague.
    SOURCES = auto()  # how many sources offered it
    ONE_WORD = auto()
    WORDS = auto()
    EXTRA_WORDS = auto()  # how many more words it has than the value
    FREQUENCY = auto()  # of its rarest word
    RARE = auto()
    SHORT = auto()
    HOLDS_VALUE = auto()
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
    LOG_VALUES = auto()  # the size of the slot


def by_rank(rank: int) -> float:
    """Turn a place in a list into a feature's strength: 1 for the first, 0.5 for the fourth."""
    return (rank + 1) ** -0.5
