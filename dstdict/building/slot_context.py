"""What the first two stages found out about a slot. Every later stage reads it."""

from dataclasses import dataclass

from dstdict.building.fitting.slot_vectors import SlotVectors
from dstdict.building.resources import Resources
from dstdict.building.senses.slot_senses import SlotSenses
from dstdict.lexicon.spoken_slots import SpokenSlot


@dataclass(frozen=True)
class SlotContext:
    slot: SpokenSlot
    resources: Resources
    vectors: SlotVectors
    senses: SlotSenses
