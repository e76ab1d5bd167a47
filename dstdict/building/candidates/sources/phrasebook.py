"""The phrases of a value's phrasebook rows, and those of any row that lie near the value."""

from collections import Counter
from collections.abc import Iterator

from dstdict.building.candidates.offers import Offer
from dstdict.building.candidates.request import Request
from dstdict.building.features import Feature, by_rank
from dstdict.building.phrasebook.sections import Section
from dstdict.lexicon.spoken_slots import SpokenSlot, SpokenValue
from dstdict.vectors.neighbours import nearest

_LEAST_TRUST = 0.05  # A row below this is of another domain, or is not the value at all.
_MOST_VOTES = 3  # The cap keeps a phrase that many rows repeat from swamping other features.
_NEAREST, _LEAST_COSINE = 14, 0.5  # Phrases further off are only on the same subject.


def offers(request: Request) -> Iterator[Offer]:
    if not request.phrasebook.sections:
        return
    for value in request.values:
        yield from _from_rows(request, value)
    yield from _nearby(request)


def _from_rows(request: Request, value: SpokenValue) -> Iterator[Offer]:
    matches = [match for match in request.rows(value) if match.trust >= _LEAST_TRUST]
    best_named = max((match.named for match in matches), default=0)
    all_votes, votes = sum(match.weight for match in matches), Counter[str]()
    sure_votes = Counter[str]()
    for match in matches:
        votes.update(dict.fromkeys(match.row.phrases, match.weight))
        sure_votes.update(dict.fromkeys(match.row.sure_keys, match.trust * match.fit))
    for match in matches:
        trust = match.trust
        others = _other_subjects(match.row.section, request.slot) - {*value.words.split()}
        for position, (key, phrase) in enumerate(match.row.phrases.items()):
            if not others.isdisjoint(key.split()):
                continue
            is_sure, early = position < match.row.sure, trust / (1 + position) ** 0.5
            features = {
                Feature.IN_ROW: 1,
                Feature.ROW_SURE if is_sure else Feature.ROW_LOOSE: trust,
                Feature.ROW_HEAD: trust * (position == 0),
                Feature.ROW_EARLY: early,
                Feature.ROW_WEIGHT: match.weight,
                Feature.ROW_LIKENESS: match.likeness,
                Feature.ROW_FIT: match.fit * match.weight,
                Feature.ROW_NAMED: match.named * match.weight,
                Feature.ROW_SIBLINGS: match.shared * match.weight,
                Feature.ROW_NAMED_BEST: (match.named - best_named + 1) * match.weight,
                Feature.ROW_DOMAIN: match.domain * match.weight,
                Feature.ROW_VOTES: min(_MOST_VOTES, votes[key]),
                Feature.SURE_HERE: is_sure * trust * match.fit,
                Feature.SURE_VOTES: min(_MOST_VOTES, sure_votes[key]) ** 0.5,
                Feature.SURE_AMONG_SIBLINGS: is_sure * trust * (match.shared > 0.5),
                Feature.ROW_AGREEMENT: votes[key] / all_votes,
            }
            yield Offer(value, phrase, features)


def _other_subjects(section: Section, slot: SpokenSlot) -> set[str]:
    """Return "pizza" if the section is `pizza size`, and the slot is `sandwich size`."""
    alike = [words for words in map(str.split, section.names) if words[-1] == slot.head]
    subjects = {word for words in alike for word in words[:-1]}
    is_another = len(slot.nouns) > 1 and subjects.isdisjoint(slot.nouns)
    return subjects if is_another else set()


def _nearby(request: Request) -> Iterator[Offer]:
    phrasebook, vectors = request.phrasebook, request.vectors
    values = [value for value in request.values if vectors.has_neighbours(value)]
    queries = vectors.values_in_context[vectors.rows_of(values)]
    near, cosines = nearest(queries, phrasebook.space.matrix, _NEAREST)
    for value, rows, alike in zip(values, near.tolist(), cosines.tolist(), strict=True):
        for rank, (row, cosine) in enumerate(zip(rows, alike, strict=True)):
            if cosine > _LEAST_COSINE and (key := phrasebook.space.words[row]) in phrasebook:
                features = {Feature.PHRASEBOOK_NEIGHBOUR: by_rank(rank)}
                yield Offer(value, phrasebook.spelling(key), features)
