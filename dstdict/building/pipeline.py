"""The ranked method, which is the default build. docs/architecture.md follows a phrase through it.

Its result is proposals: scored entries of which only the value's own forms are accepted so far.
`selection/cut_off.py` then applies the threshold, so that `tune` can try many on one result.
"""

from threadpoolctl import threadpool_limits

from dstdict.building.candidates.gathering import collect, gather
from dstdict.building.everyday import everyday_words
from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.resources import Resources
from dstdict.building.rules.wording import SlotWording
from dstdict.building.scoring.networks import Networks
from dstdict.building.scoring.scores import score
from dstdict.building.selection.contests import settle_contests, shortlist
from dstdict.building.selection.entries import entries_of, entries_of_names
from dstdict.building.senses.slot_senses import read_senses
from dstdict.building.slot_context import SlotContext
from dstdict.building.slot_phrases import SlotProposals, slot_names
from dstdict.lexicon.spoken_slots import SpokenSlot
from dstdict.model.dictionary import ByValue


def propose_by_rank(
    slot: SpokenSlot, resources: Resources, networks: Networks, per_value: int
) -> SlotProposals:
    resources.vectors.fit_general()  # This is the one large fit, so it gets every core.
    with threadpool_limits(1, "blas"):  # NumPy's idle threads would spin and starve the encoder.
        context = read_slot(slot, resources)
        entries = propose_entries(context, networks, per_value)
        names, everyday = slot_names(context), everyday_words(entries, context)
    return SlotProposals(entries=entries, names=tuple(names), everyday=tuple(everyday))


def read_slot(slot: SpokenSlot, resources: Resources) -> SlotContext:
    vectors = SlotVectors(slot, resources.vectors)  # 1. Counter-fit, so that siblings repel.
    senses = read_senses(slot, vectors, resources)  # 2. Read what each value means in this slot.
    return SlotContext(slot, resources, vectors, senses)


def propose_entries(context: SlotContext, networks: Networks, per_value: int) -> ByValue:
    wording = SlotWording(context.slot, context.resources.language, context.resources.wordnet)
    if context.slot.kind == "names":  # A name has other spellings, but no rephrasings to rank.
        return entries_of_names(collect(context, context.slot.values), wording, context)
    shortlists = {}
    for pool in gather(context):  # 3. Gather each value's candidates from every source.
        scored = score(pool, wording, networks, context)  # 4. Apply the rules, and 5. score.
        shortlists[pool.value] = shortlist(pool.value, scored, per_value)  # 6. Keep the best,
    return entries_of(settle_contests(shortlists), context)  # and give each phrase to one value.
