"""Asking every source for its offers, and merging those into one candidate for each phrase."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module

import numpy as np

from dstdict.building.candidates.offers import Candidate, Offer
from dstdict.building.candidates.request import Request
from dstdict.building.candidates.table import CandidateSource, sources_in_use
from dstdict.building.slot_context import SlotContext
from dstdict.lexicon.spoken_slots import SpokenValue
from dstdict.model.phrases import phrase_key, spelt_like
from dstdict.progress import track
from dstdict.vectors.space import Matrix, unit_length

_VALUES_AT_ONCE = 200  # The encoder wants large batches, but a whole slot may not fit in memory.
_VALUE_IN_CENTRE = 0.5  # The value itself counts this much, in case no candidate is trusted.


@dataclass(frozen=True)
class Pool:
    """One value's candidates, and their vectors before fitting, row for row."""

    value: SpokenValue
    candidates: list[Candidate]
    vectors: Matrix
    mapped: Matrix  # These have been through the learned map, or are zero if there is none.
    # It is the mean direction of the value and its trusted candidates. For an ambiguous value
    # such as `checking`, that lies nearer to the slot's sense than the value's own vector does.
    centre: Matrix


def gather(context: SlotContext) -> Iterator[Pool]:
    """Yield a pool of candidates for each of the slot's values."""
    values, vectors = context.slot.values, context.vectors
    batches = [values[i : i + _VALUES_AT_ONCE] for i in range(0, len(values), _VALUES_AT_ONCE)]
    for batch in track(batches, "Finding phrases for values", len(values), size=len):
        found = collect(context, batch)
        every = vectors.raw([c.key for candidates in found.values() for c in candidates])
        ends = np.cumsum([len(candidates) for candidates in found.values()])[:-1]
        parts = (np.split(matrix, ends) for matrix in (every, vectors.shared.mapped(every)))
        for (value, candidates), raw, mapped in zip(found.items(), *parts, strict=True):
            centre = _centre(vectors.values[vectors.row_of[value]], candidates, raw)
            yield Pool(value, candidates, raw, mapped, centre)
        vectors.shared.forget()  # The pools hold what they need, and a large slot has many more.


def collect(
    context: SlotContext, values: Sequence[SpokenValue]
) -> dict[SpokenValue, list[Candidate]]:
    """Return the values' candidates. No value of the slot is a candidate, not even for itself."""
    found: dict[SpokenValue, dict[str, Candidate]] = {value: {} for value in values}
    left_out = context.resources.left_out
    for source in sources_in_use(left_out):
        if context.slot.kind == "names" and not source.for_names:
            continue
        request = Request(source, values, context, found)
        # The offers are listed before any is merged, so `request.candidates` does not change.
        for offer in list(_offers_function(source)(request)):
            request.check_draws_on(credited := offer.credit or source.name)
            if credited not in left_out:
                own, key = found[offer.value], phrase_key(offer.phrase)
                if key not in own:
                    own[key] = Candidate(spelt_like(offer.phrase, offer.value.name), key)
                own[key].add(offer, credited)
    taken = context.slot.value_keys
    return {v: [c for key, c in found[v].items() if key and key not in taken] for v in values}


def _offers_function(source: CandidateSource) -> Callable[[Request], Iterator[Offer]]:
    return import_module(f"{__package__}.sources.{source.name}").offers


def _centre(value: Matrix, candidates: Sequence[Candidate], vectors: Matrix) -> Matrix:
    weights = np.array([candidate.trust for candidate in candidates], np.float32) ** 2
    trusted = weights @ vectors / max(1, weights.sum())
    return unit_length((trusted + _VALUE_IN_CENTRE * value)[None])[0]
