"""The tests of a candidate's meaning that the last three doubts rest on."""

from dstdict.building.candidates.offers import Candidate
from dstdict.building.rules.value_context import ValueContext
from dstdict.lexicon.frequency import rarest_zipf
from dstdict.lexicon.inflections import lemmas
from dstdict.model.phrases import contains

_UNLIKELY = 0.12  # A sense with less probability than this is not the one that the slot means.
_LIKELY = 0.25  # Only a sense this likely is used against a phrase, so that a guess doubts nothing.
_USUAL_SENSE = 0.3  # A word that has a sense less often than this mostly means something else.
_SURE_ROW = 0.75  # A row with less trust than this may be another value's, or another domain's.
_NEAR = 0.35  # cosine; below it, the vectors contradict a list or a row: "banana" for `cheap`
_EVERYDAY = 4.5  # Zipf frequency
_IN_USE = 2.0  # Zipf frequency; a rarer word in someone's list is probably invented or misspelt


def is_equated(candidate: Candidate, context: ValueContext) -> bool:
    """True if some source says that the phrase means the same as the value."""
    evidence, value = candidate.evidence, context.value
    if evidence.is_sure or evidence.is_equivalent or evidence.is_respelling:
        return True
    if contains(value.words, candidate.key):  # "room" says less than `living room` does.
        return False
    is_near = context.nearness(candidate) >= _NEAR
    if evidence.listed:
        is_in_use = not context.is_english or rarest_zipf(candidate.key, "en") >= _IN_USE
        return (is_in_use and is_near) or evidence.row_weight > 0 or value.is_code
    if value.is_code:
        return False
    if evidence.wordnet_synonym >= _USUAL_SENSE or evidence.is_with_slot:
        return True
    if evidence.sure_in_row >= _SURE_ROW and is_near:
        return True
    # Other languages have few sources that could say so, and a stricter threshold instead. But an
    # everyday word that is wrong would fire in many sentences: "oggi" for `danese`.
    return not context.is_english and rarest_zipf(candidate.key, context.language) < _EVERYDAY


def is_co_hyponym(candidate: Candidate, context: ValueContext) -> bool:
    """True if the phrase names another row of the value's section, or a sister in WordNet."""
    key, wordnet, readings = candidate.key, context.wordnet, context.readings
    singulars = [lemma for lemma, pos in lemmas(key) if pos == "n"] if context.is_english else []
    if not context.keys_of_other_rows.isdisjoint([key, *singulars]):
        return True
    if wordnet is None or contains(key, context.value.words):
        return False
    senses = [sense for word in {key, *singulars} for sense in wordnet.senses(word)]
    meant = {reading.synset.number for reading in readings if reading.weight >= _UNLIKELY}
    if any(sense.synset in meant for sense in senses):  # It is a synonym, and so no sister.
        return False
    likely = [r for r in readings if r.weight >= _LIKELY and r.synset.pos == "n"]
    parents = {number for reading in likely for number in reading.synset.hypernyms}
    return any(
        sense.share >= _USUAL_SENSE
        and not parents.isdisjoint(wordnet.synset(sense.synset).hypernyms)
        for sense in senses
    )


def is_of_another_sense(candidate: Candidate, context: ValueContext) -> bool:
    """True if the senses that tie the phrase to the value are all unlikely in this slot."""
    evidence = candidate.evidence
    if evidence.is_inflection:
        ties = [evidence.inflection_sense]
    else:
        ties = [
            reading.weight
            for reading in context.readings
            if not _with_lemmas(candidate.key).isdisjoint(
                [*reading.synset.words, *reading.sense.derivations]
            )
        ]
    if evidence.row_weight and not evidence.is_sure:
        # A row that surely is the value settles its sense, whatever WordNet makes of it.
        ties = [evidence.row_weight, *([] if context.vouched_keys else ties)]
    if not ties and evidence.listed:
        return _takes_the_value_for_a_verb(candidate.key, context)
    return bool(ties) and sum(ties) < _UNLIKELY


def _takes_the_value_for_a_verb(key: str, context: ValueContext) -> bool:
    """True if the phrase is a verb, and the value only could be: "verifying" for `checking`."""
    as_verb = [reading.weight for reading in context.readings if reading.synset.pos == "v"]
    return bool(as_verb) and sum(as_verb) < _UNLIKELY and {pos for _, pos in lemmas(key)} == {"v"}


def _with_lemmas(key: str) -> set[str]:
    return {key, *(lemma for lemma, _ in lemmas(key))}
