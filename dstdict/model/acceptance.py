"""How likely to be right a phrase must be before it is accepted unread, and how to say that."""

from dstdict.model.ontology import base_language

# At the usual threshold, an entry needs this probability. It was chosen on the dev ontologies.
USUAL_PROBABILITY = 0.88
LEAST_PROBABILITY = 0.2  # No threshold accepts a phrase that is less likely than this.

IN_WORDS = (
    (0.95, "almost surely right"),
    (0.8, "very likely right"),
    (0.6, "probably right"),
    (0.4, "as likely wrong as right"),
    (0.0, "probably wrong"),
)


def usual_threshold(language: str) -> float:
    """Recipes and dictionaries hold thresholds on these two scales, so both must stay."""
    return 0.05 if base_language(language) == "en" else 0.4


def needed_probability(threshold: float, language: str) -> float:
    """Doubling the threshold's odds doubles the odds that an entry needs."""
    usual = usual_threshold(language)
    in_favour = USUAL_PROBABILITY * threshold * (1 - usual)
    against = (1 - USUAL_PROBABILITY) * (1 - threshold) * usual
    return max(LEAST_PROBABILITY, round(in_favour / (in_favour + against), 6))


def in_words(probability: float) -> str:
    return next(words for least, words in IN_WORDS if probability >= least)
